// A spectator's way back through a live game, and who stands to win, which is hidden until it is asked for.

import { ask } from "../net/server.js";
import { rowsAfter } from "../room-logic.js";
import { button, h, setPressed } from "./dom.js";
import { nameOf } from "./words.js";

/** It is remembered from one room to the next, as the tv moves on. */
let wantsOdds = false;

export class Rewind {
  /** @type {number | null} Null for the present. */
  #ply = null;
  /** @type {State | undefined} */
  #state;
  /** @type {Move[]} */
  #moves = [];
  /** @type {Messages["evaluation"] | undefined} */
  #odds;
  #words = h("p", { class: "offer faint", role: "status" });
  #back = button("Back", () => this.#step(-1));
  #next = button("Next", () => this.#step(1));
  #live = button("Live", () => this.#step(Infinity));
  #toggle = button("Who stands to win", () => {
    wantsOdds = !wantsOdds;
    this.#paint();
    return this.#fetchOdds();
  });
  #controls = h("div", { class: "row controls" }, this.#back, this.#next, this.#live, this.#toggle);
  element = h("div", {}, this.#controls, this.#words);
  #room;
  #onStep;

  /**
   * @param {string} room
   * @param {() => void} onStep
   */
  constructor(room, onStep) {
    this.#room = room;
    this.#onStep = onStep;
  }

  /** @param {RoomSnapshot} room */
  show({ state, moves, seat }) {
    if (seat !== null || state.game !== this.#state?.game || (this.#ply ?? 0) >= moves.length) this.#ply = null;
    [this.#state, this.#moves] = [state, moves];
    this.element.hidden = seat !== null || state.status === "waiting";
    this.#toggle.hidden = state.match?.status === "playing";
    this.#paint();
    this.#fetchOdds().catch(() => undefined);
  }

  /** The past position that is to be shown, if any. */
  position() {
    if (this.#ply === null || !this.#state) return undefined;
    const rows = rowsAfter(this.#state.rules, this.#moves.slice(0, this.#ply));
    return { rows, last: this.#moves[this.#ply - 1] ?? null };
  }

  /** @param {number} plies */
  #step(plies) {
    const wanted = Math.max(0, (this.#ply ?? this.#moves.length) + plies);
    this.#ply = wanted < this.#moves.length ? wanted : null;
    this.#paint();
    this.#onStep();
  }

  async #fetchOdds() {
    if (!wantsOdds || this.element.hidden || this.#toggle.hidden || this.#odds?.version === this.#state?.version)
      return;
    this.#odds = await ask("evaluate", { room: this.#room });
    this.#paint();
  }

  #paint() {
    const ply = this.#ply ?? this.#moves.length;
    this.#back.disabled = ply === 0;
    this.#next.disabled = this.#live.disabled = this.#ply === null;
    this.#live.classList.toggle("primary", this.#ply !== null);
    setPressed(this.#toggle, wantsOdds);
    const favoured = wantsOdds && this.#odds?.version === this.#state?.version ? this.#odds?.favoured[ply] : undefined;
    const when = this.#ply === null ? "" : `Move ${ply} of ${this.#moves.length}. `;
    this.#words.textContent =
      when + (favoured === undefined || !this.#state ? "" : `${nameOf(this.#state.players, favoured)} stands to win.`);
  }
}
