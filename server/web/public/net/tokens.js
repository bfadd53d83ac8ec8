// Stores the token that identifies this browser's player. When another player signs in, the previous token goes on a
// list of former players, so that the user can switch back to it.

import { t } from "../language/text.js";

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

  /** The token is normally shared by all tabs. A tab that plays as a separate guest has its own, in session storage. */
  get #store() {
    return this.isSeparateGuest() ? this.#tab : this.#browser;
  }

  isSeparateGuest() {
    return Boolean(this.#tab.get("apart"));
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
   * Stores a welcome's token as the current one, and moves the previous player to the list of former players, where
   * each appears at most once. After an anonymous welcome, the browser has no current player.
   * @param {{token?: string, player: {id: string, name: string}}} welcome
   * @param {"as before" | "shared" | "forget the last"} how "shared" also ends this tab's use of a separate guest.
   *   "forget the last" leaves the previous player off the list, for when their token is known to be revoked.
   */
  keep({ token = "", player }, how) {
    if (how === "shared") this.#tab.set("apart", null);
    /** @type {Former} */
    const last = {
      token: this.current() ?? token,
      name: this.name() ?? t("name.earlier_guest"),
      id: this.id() ?? undefined,
    };
    /** @type {(one: Former, another: Former) => boolean} */
    const isSame = (one, another) => one.token === another.token || (one.id !== undefined && one.id === another.id);
    const others = this.former().filter((each) => !isSame(each, last));
    const former = how === "forget the last" ? others : [last, ...others];
    this.#setFormer(former.filter((each) => !isSame(each, { token, ...player })));
    this.#setUnknown(this.#unknown().filter((each) => each !== token));
    this.#store.set("name", token ? player.name : null);
    this.#store.set("id", token ? player.id : null);
    this.#store.set("token", token || null);
  }

  /**
   * Notes that the server does not know a token. The token stays on the list of former players, because it would work
   * again if the server were restored from a backup.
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

  /** Makes this tab a new guest, while other tabs stay the same player. Two people can then play in one browser. */
  useSeparateGuest() {
    this.#tab.set("apart", "yes");
    this.#tab.set("token", null);
  }
}
