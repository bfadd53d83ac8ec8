// A few of a tournament's games, as they are played. They are watched from `away`, which adds nobody to their audience.

import { ask, server } from "../net/server.js";
import { Board } from "./board.js";
import { fill, h, link } from "./dom.js";
import { versus } from "./words.js";

const mostShown = 6;

export class SmallBoards {
  element = h("div", { class: "small-boards" });
  /** @type {Map<string, {element: HTMLElement, board?: Board}>} */
  #shown = new Map();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    server.listen(signal, (event) => {
      if (event.type === "state") this.#draw(event);
      if (event.type === "connected" && event.again) [...this.#shown.keys()].forEach((room) => this.#watch(room));
    });
    signal.addEventListener("abort", () => this.show([]));
  }

  /** @param {string[]} rooms Those in play, the best first. One that is on show stays until it is not among them. */
  show(rooms) {
    for (const [room, { element }] of this.#shown) {
      if (rooms.includes(room)) continue;
      element.remove();
      this.#shown.delete(room);
      ask("leave", { room }).catch(() => undefined);
    }
    for (const room of rooms) {
      if (this.#shown.has(room) || this.#shown.size === mostShown) continue;
      const element = h("div");
      this.#shown.set(room, { element });
      this.element.append(element);
      this.#watch(room);
    }
  }

  /** @param {string} room */
  #watch(room) {
    ask("watch", { room, away: true }).catch(() => undefined);
  }

  /** @param {State} state */
  #draw({ room, rules, rows, players, score, last_move: last }) {
    const shown = this.#shown.get(room);
    if (!shown) return;
    shown.board ??= new Board(rules);
    shown.board.show(rows, last, false);
    const caption = fill(link("", `r/${room}`, "caption"), ...versus(players), ` · ${score.join("–")}`);
    if (shown.element.textContent !== shown.board.element.textContent + caption.textContent)
      fill(shown.element, shown.board.element, caption);
  }
}
