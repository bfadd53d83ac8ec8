// A challenge, a take-back and a rematch share two buttons: one makes or accepts the offer, and the other declines or
// withdraws it.

import { ask, self } from "../net/server.js";
import { button, h, setText } from "./dom.js";
import { nameOf } from "./words.js";

/** @param {string} room */
export function offerButtons(room) {
  /** @type {"rematch" | "join" | "takeback"} */
  let request = "takeback";
  const description = h("p", { class: "offer", role: "status" });
  const agree = button("", () => ask(request, { room }));
  const decline = button("", () => ask("decline", { room }));

  /** @param {RoomSnapshot} snapshot */
  function show({ state, seat }) {
    request = state.result ? "rematch" : state.opponent ? "join" : "takeback";
    const maker = state.opponent ? 0 : (state.takeback ?? state.rematch).indexOf(true);
    const mine = maker === seat;
    const toMe = state.opponent ? state.opponent === self.id : maker >= 0 && seat !== null && !mine;
    const what = { rematch: "rematch", join: "challenge", takeback: "take-back" }[request];
    const hasMoved = state.ply > (state.last_move?.seat === seat ? 0 : 1);
    const passed = Boolean(state.lesson) && state.result?.winner === seat;
    const possible = seat !== null && (state.result ? state.can_rematch && !passed : state.can_take_back && hasMoved);
    const again = state.lesson ? "Try again" : state.series_goes_on ? "Next game" : "Rematch";
    const [offer, offered] = state.result ? [again, "Rematch offered"] : ["Take back", "Take-back asked"];
    agree.textContent = toMe ? `Accept the ${what}` : mine ? offered : offer;
    agree.hidden = !toMe && !possible;
    agree.disabled = mine;
    agree.classList.toggle("primary", toMe || Boolean(state.result));
    decline.textContent = mine ? "Withdraw" : "Decline";
    decline.hidden = !mine && !toMe;
    const asking = state.takeback && !mine ? `${nameOf(state.players, maker)} asks to take back their last move.` : "";
    setText(description, asking);
  }

  return { description, agree, decline, show };
}
