// The two players above the board: names, score, presence and clocks.

import { showTime } from "../language/formats.js";
import { t } from "../language/text.js";
import { fill, h, setText } from "./dom.js";

/** @typedef {Pick<State, "players" | "turn" | "ply"> & Partial<State>} Seated A state, or a position of a replay. */
/** @typedef {Pick<RoomSnapshot, "presence" | "seat" | "challenged"> & {state: Seated}} SeatedRoom */

/**
 * @param {SeatedRoom} room
 * @param {number} seat
 */
function whereabouts({ state, presence, seat: mine, challenged }, seat) {
  const player = state.players[seat];
  if (!player) return challenged ? t("seat.challenged") : "";
  const isAway =
    typeof presence?.claim_in_ms?.[seat] === "number" || (state.days_per_move && presence?.online[seat] === false);
  const lag = presence?.lag_ms?.[seat];
  if (isAway && seat !== mine) return t(presence?.left?.[seat] ? "seat.left" : "seat.away");
  if (lag) return t("seat.lag", { lag });
  if (seat === mine) return t("seat.you");
  return player.bot || !state.room ? "" : t("seat.here");
}

function makeSeat() {
  const [name, note, clock] = [h("strong"), h("small"), h("span", { class: "clock", role: "timer" })];
  return { name, note, clock, drawn: "", element: h("div", { class: "seat" }, name, h("div", {}, clock, note)) };
}

export class Seats {
  #seats = [makeSeat(), makeSeat()];
  #score = h("div", { class: "score" });
  element = h("div", { class: "seats" }, this.#seats[0]?.element, this.#score, this.#seats[1]?.element);
  /** @type {Seated | undefined} */
  #state;
  #drawName;
  #readAt = 0;
  #stoppedAt = Infinity;

  /** @param {import("./names.js").DrawName} drawName */
  constructor(drawName) {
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
   * @param {SeatedRoom} room
   * @param {Person[]} speakers
   */
  show(room, speakers) {
    const state = (this.#state = room.state);
    this.#seats.forEach((each, seat) => {
      const player = state.players[seat] ?? room.challenged;
      const name = this.#drawName(player, [...state.players, ...speakers]);
      // The name may have the keyboard's focus, so it is replaced only when it changes.
      const drawn = [player?.id, name.tagName, name.textContent].join();
      if (drawn !== each.drawn) fill(each.name, name);
      each.drawn = drawn;
      setText(each.note, whereabouts(room, seat));
      each.clock.hidden = !state.clock;
      each.element.classList.toggle("moving", state.turn === seat);
    });
    fill(
      this.#score,
      state.score && h("span", { class: "unseen" }, t("seat.score"), " "),
      state.score?.join(" – ") ?? "–",
    );
    this.tick();
  }

  /**
   * What a clock has left, in milliseconds. It is computed from the time of the last reading, so it stays right even
   * when the browser slows a hidden tab's timers.
   * @param {number} seat
   */
  remaining(seat) {
    const { clock, turn, ply = 0 } = this.#state ?? {};
    const spent = Math.max(0, Math.min(performance.now(), this.#stoppedAt) - this.#readAt - (clock?.paused_ms ?? 0));
    return (clock?.remaining_ms[seat] ?? 0) - (turn === seat && ply > 0 ? spent : 0);
  }

  tick() {
    if (!this.#state?.clock) return;
    this.#seats.forEach(({ clock }, seat) => {
      setText(clock, showTime(this.remaining(seat)));
      clock.classList.toggle("low", this.remaining(seat) < 10000);
    });
  }
}
