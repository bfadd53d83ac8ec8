// The text under a room's board: the headline, any countdown, and the latest thing that has happened. Its height is
// fixed, so that the buttons around it stay where they are.

import { inbox } from "../net/inbox.js";
import { fill, h, setText } from "./dom.js";
import { isRunningOut, showCountdown } from "./inbox-words.js";

export class Status {
  #title = h("strong");
  /** Silent, or a screen reader would read it out every second. */
  #countdown = h("span", { class: "countdown", role: "timer", "aria-live": "off" });
  #detail = h("span");
  element = h("p", { class: "status", role: "status" }, this.#title, " ", this.#countdown, " ", this.#detail);
  #room;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
  }

  /**
   * @param {string} title
   * @param {import("./dom.js").Child[]} detail
   */
  show(title, detail) {
    setText(this.#title, title);
    const latest = h("span", {}, ...detail);
    if (this.#detail.textContent !== latest.textContent) {
      fill(this.#detail, ...latest.childNodes);
      this.element.scrollTop = 0;
    }
    this.tick();
    // Text that does not fit can be scrolled, and for that the keyboard must be able to reach it.
    this.element.tabIndex = this.element.scrollHeight > this.element.clientHeight ? 0 : -1;
  }

  /** The clocks and the Claim button show the other deadlines. */
  tick() {
    const deadline = inbox.items.find(
      (item) =>
        item.room === this.#room &&
        isRunningOut(item) &&
        ["first_move", "others_wait", "days"].includes(item.reason ?? ""),
    );
    setText(this.#countdown, deadline ? showCountdown(deadline) : "");
  }
}
