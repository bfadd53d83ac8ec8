// Who this browser is. A token that another replaces is set aside, never overwritten.

/**
 * @typedef {{get(key: string): string | null, set(key: string, value: string | null): void}} Shelf
 * @typedef {{token: string, name: string}} Former
 */

const formerKept = 50;

export class Tokens {
  #browser;
  #tab;

  /**
   * @param {Shelf} browser
   * @param {Shelf} tab
   */
  constructor(browser, tab) {
    this.#browser = browser;
    this.#tab = tab;
  }

  /** A tab that took the other seat of its own room keeps that second guest to itself. */
  get #shelf() {
    return this.#tab.get("apart") ? this.#tab : this.#browser;
  }

  current() {
    return this.#shelf.get("token");
  }

  /** @returns {Former[]} */
  former() {
    return JSON.parse(this.#browser.get("former") ?? "[]");
  }

  /**
   * @param {{token: string, player: {name: string}}} welcome
   * @param {"as before" | "shared" | "forget the last"} how
   */
  keep({ token, player }, how) {
    if (how === "shared") this.#tab.set("apart", null);
    const last = { token: this.current() ?? token, name: this.#shelf.get("name") ?? "An earlier guest" };
    const others = this.former().filter((each) => each.token !== token && each.token !== last.token);
    const former = last.token === token || how === "forget the last" ? others : [last, ...others];
    this.#browser.set("former", JSON.stringify(former.slice(0, formerKept)));
    this.rename(player.name);
    this.#shelf.set("token", token);
  }

  /** @param {string} name */
  rename(name) {
    this.#shelf.set("name", name);
  }

  /** From now on this tab is a new guest. */
  standApart() {
    this.#tab.set("apart", "yes");
    this.#tab.set("token", null);
  }
}
