// Who this browser is. A token that another replaces is set aside, unless it is known to be dead.

/**
 * @typedef {{get(key: string): string | null, set(key: string, value: string | null): void}} Store
 * @typedef {{token: string, name: string, id?: string}} Former
 */

const formerKept = 50;

export class Tokens {
  #browser;
  #tab;

  /**
   * @param {Store} browser
   * @param {Store} tab
   */
  constructor(browser, tab) {
    this.#browser = browser;
    this.#tab = tab;
  }

  /** A tab that took the other seat of its own room keeps that second guest to itself. */
  get #store() {
    return this.#tab.get("apart") ? this.#tab : this.#browser;
  }

  current() {
    return this.#store.get("token");
  }

  /** @returns {Former[]} */
  former() {
    return JSON.parse(this.#browser.get("former") ?? "[]");
  }

  id() {
    return this.#store.get("id");
  }

  name() {
    return this.#store.get("name");
  }

  /**
   * Stores the token of the player that this browser now is. Each other player is set aside at most once.
   * @param {{token: string, player: {id: string, name: string}}} welcome
   * @param {"as before" | "shared" | "forget the last"} how
   */
  keep({ token, player }, how) {
    if (how === "shared") this.#tab.set("apart", null);
    /** @type {Former} */
    const last = {
      token: this.current() ?? token,
      name: this.name() ?? "An earlier guest",
      id: this.id() ?? undefined,
    };
    /** @type {(one: Former, another: Former) => boolean} */
    const isSame = (one, another) => one.token === another.token || (one.id !== undefined && one.id === another.id);
    const others = this.former().filter((each) => !isSame(each, last));
    const former = how === "forget the last" ? others : [last, ...others];
    this.#setFormer(former.filter((each) => !isSame(each, { token, ...player })));
    this.#setUnknown(this.#unknown().filter((each) => each !== token));
    this.rename(player.name);
    this.#store.set("id", player.id);
    this.#store.set("token", token);
  }

  /**
   * Notes that the server has refused a token. It stays set aside, since a restored backup could bring it back.
   * @param {string} token
   */
  markUnknown(token) {
    if (!this.isUnknown(token)) this.#setUnknown([token, ...this.#unknown()]);
  }

  /** @param {string} token */
  isUnknown(token) {
    return this.#unknown().includes(token);
  }

  /** @param {string} token */
  discard(token) {
    this.#setFormer(this.former().filter((each) => each.token !== token));
  }

  /** @returns {string[]} */
  #unknown() {
    return JSON.parse(this.#browser.get("unknown") ?? "[]");
  }

  /** @param {string[]} unknown */
  #setUnknown(unknown) {
    this.#browser.set("unknown", JSON.stringify(unknown.slice(0, formerKept)));
  }

  /** @param {Former[]} former */
  #setFormer(former) {
    this.#browser.set("former", JSON.stringify(former.slice(0, formerKept)));
  }

  /** @param {string} name */
  rename(name) {
    this.#store.set("name", name);
  }

  /** From now on this tab is a new guest. */
  useSeparateGuest() {
    this.#tab.set("apart", "yes");
    this.#tab.set("token", null);
  }
}
