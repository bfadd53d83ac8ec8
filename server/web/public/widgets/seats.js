// The two players above the board: names, score, presence and clocks.

import { fill, h, setText } from "./dom.js";
import { linkName, showTime } from "./words.js";

/** @typedef {Pick<State, "players" | "turn" | "ply"> & Partial<State>} Seated A state, or a position of a replay. */

export class Seats {
  element = h("div", { class: "seats" });
  #clocks = [0, 1].map(() => h("div", { class: "clock", role: "timer" }));
  /** @type {Seated | undefined} */
  #state;
  #drawName;
  #readAt = 0;
  #stoppedAt = Infinity;

  constructor(drawName = linkName) {
    this.#drawName = drawName;
  }

  /** Notes when the server's clock reading arrived. */
  synchronise() {
    this.#readAt = performance.now();
    this.#stoppedAt = Infinity;
  }

  /**
   * Freezes the clocks while the page is offline. The server may be down, and then it takes no time from either player.
   */
  stop() {
    this.#stoppedAt = Math.min(this.#stoppedAt, performance.now());
  }

  /**
   * @param {Pick<RoomSnapshot, "presence" | "seat" | "challenged"> & {state: Seated}} room
   * @param {Person[]} speakers
   */
  show({ state, presence, seat: mine, challenged }, speakers) {
    this.#state = state;
    const [left, right] = [0, 1].map((seat) => {
      const player = state.players[seat];
      const away =
        player &&
        (typeof presence?.claim_in_ms?.[seat] === "number" ||
          (state.days_per_move && presence?.online[seat] === false));
      const lag = presence?.lag_ms?.[seat];
      const poor = !away && lag ? ` · poor connection (${lag} ms)` : "";
      const whereabouts = away ? (presence?.left?.[seat] ? "has left" : "away") : !player?.bot && state.room && "here";
      const note = seat === mine ? "you" : player ? whereabouts : challenged && "challenged";
      const name = h("strong", {}, this.#drawName(player ?? challenged, [...state.players, ...speakers]));
      const look = `seat${state.turn === seat ? " moving" : ""}`;
      return h("div", { class: look }, name, h("small", {}, note, poor), state.clock && this.#clocks[seat]);
    });
    const score = h(
      "div",
      { class: "score" },
      state.score && h("span", { class: "unseen" }, "Score "),
      state.score?.join(" – ") ?? "v",
    );
    if (state.first_to) score.append(h("small", {}, `first to ${state.first_to}`));
    fill(this.element, left, score, right);
    this.tick();
  }

  /**
   * Updates the clocks. They are computed from the time of the last reading, so they stay right even when the browser
   * slows a hidden tab's timers.
   */
  tick() {
    const state = this.#state;
    const clock = state?.clock;
    if (!state || !clock) return;
    const spent = Math.max(0, Math.min(performance.now(), this.#stoppedAt) - this.#readAt - (clock.paused_ms ?? 0));
    this.#clocks.forEach((element, seat) => {
      const left = (clock.remaining_ms[seat] ?? 0) - (state.turn === seat && state.ply > 0 ? spent : 0);
      setText(element, showTime(left));
      element.classList.toggle("low", left < 10000);
    });
  }
}
