// A challenge, a take-back and a rematch look alike: one button makes the offer or agrees to it, and one declines it
// or withdraws it.

import { ask, self } from "../net/server.js";
import { button, h } from "./dom.js";
import { nameOf } from "./words.js";

export class Offers {
  /** Says what is on offer. */
  line = h("p", { class: "offer", role: "status" });
  /** @type {State | undefined} */
  #state;

  /** @param {string} room */
  constructor(room) {
    this.agree = button("", () =>
      ask(this.#state?.result ? "rematch" : this.#state?.opponent ? "join" : "takeback", { room }),
    );
    this.decline = button("", () => ask("decline", { room }));
  }

  /** @param {RoomSnapshot} room */
  show({ state, seat }) {
    this.#state = state;
    const maker = state.opponent ? 0 : (state.takeback ?? state.rematch).indexOf(true);
    const mine = maker === seat;
    const toMe = state.opponent ? state.opponent === self.id : maker >= 0 && seat !== null && !mine;
    const what = state.result ? "rematch" : state.opponent ? "challenge" : "take-back";
    const hasMoved = state.ply > (state.last_move?.seat === seat ? 0 : 1);
    const passed = Boolean(state.lesson) && state.result?.winner === seat;
    const possible = seat !== null && (state.result ? state.can_rematch && !passed : state.can_take_back && hasMoved);
    const again = state.lesson ? "Try again" : state.series_goes_on ? "Next game" : "Rematch";
    const [offer, offered] = state.result ? [again, "Rematch offered"] : ["Take back", "Take-back asked"];
    this.agree.textContent = toMe ? `Accept the ${what}` : mine ? offered : offer;
    this.agree.hidden = !toMe && !possible;
    this.agree.disabled = mine;
    this.agree.classList.toggle("primary", toMe || Boolean(state.result));
    this.decline.textContent = mine ? "Withdraw" : "Decline";
    this.decline.hidden = !mine && !toMe;
    const asking = state.takeback && !mine ? `${nameOf(state.players, maker)} asks to take back their last move.` : "";
    if (this.line.textContent !== asking) this.line.textContent = asking;
  }
}
