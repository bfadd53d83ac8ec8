// A challenge, a take-back and a rematch share two buttons: one makes or accepts the offer, and the other declines or
// withdraws it.

import { t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { button, ignoreTapsBriefly, setText } from "./dom.js";
import { nameOf } from "./names.js";

/**
 * The seat whose offer is open, or -1.
 * @param {State} state
 */
const makerOf = (state) => (state.opponent ? 0 : (state.takeback ?? state.rematch).indexOf(true));

/** @type {(state: State) => "next" | "rematch" | "challenge" | "takeback"} */
const kindOf = (state) =>
  state.series_goes_on ? "next" : state.result ? "rematch" : state.opponent ? "challenge" : "takeback";

/**
 * What the open offer is, for a player. Empty if there is none. A challenge is told by the headline.
 * @param {RoomSnapshot} room
 */
export function describeOffer({ state, seat }) {
  const [maker, kind] = [makerOf(state), kindOf(state)];
  if (maker < 0 || seat === null || maker === seat || kind === "challenge") return "";
  const name = nameOf(state.players, maker);
  if (kind === "next") return t("offer.ready", { name });
  if (kind === "rematch") return t("news.rematch", { name });
  return state.last_move?.seat === seat ? t("offer.takeback_with_reply", { name }) : t("offer.takeback", { name });
}

/**
 * @param {string} room
 * @param {(news: string) => void} say Tells the user what became of an offer.
 */
export function offerButtons(room, say) {
  /** @type {State | undefined} */
  let shown;
  /** Set from when the user presses Decline or Withdraw until the offer is gone. */
  let isEnding = false;
  const requests = /** @type {const} */ ({
    next: "rematch",
    rematch: "rematch",
    challenge: "join",
    takeback: "takeback",
  });
  const agree = button("", () => shown && agree.ariaDisabled !== "true" && ask(requests[kindOf(shown)], { room }));
  const decline = button("", () => {
    isEnding = true;
    return ask("decline", { room });
  });

  /**
   * The maker of an offer that is declined hears of that in a `notice`.
   * @param {State} before
   * @param {RoomSnapshot} room
   */
  function reportEnd(before, { state, seat }) {
    const maker = makerOf(before);
    if (seat === null || before.game !== state.game || before.status !== state.status) return;
    if (before.undone !== state.undone) return say(t("offer.taken_back"));
    if (maker < 0 || makerOf(state) >= 0) return;
    if (before.ply !== state.ply) say(t("offer.lapsed"));
    else if (isEnding) say(t(maker === seat ? "offer.you_withdrew" : "offer.you_declined"));
    else if (maker !== seat) say(t("offer.withdrawn", { name: nameOf(before.players, maker) }));
  }

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    const { state, seat } = snapshot;
    const [before, maker, kind] = [shown, makerOf(state), kindOf(state)];
    shown = state;
    if (before && before.version !== state.version) reportEnd(before, snapshot);
    const mine = maker === seat;
    const toMe = state.opponent ? state.opponent === self.id : maker >= 0 && seat !== null && !mine;
    if (before && makerOf(before) !== maker) {
      isEnding = false;
      if (maker >= 0) say("");
      // The other player has changed what these buttons do.
      if (toMe) [agree, decline].forEach(ignoreTapsBriefly);
    }
    const hasMoved = state.ply > (state.last_move?.seat === seat ? 0 : 1);
    const passed = Boolean(state.lesson) && state.result?.winner === seat;
    const possible = seat !== null && (state.result ? state.can_rematch && !passed : state.can_take_back && hasMoved);
    const step = toMe ? "accept" : mine ? "made" : "make";
    if (kind === "challenge") setText(agree, t("offer.challenge.accept"));
    else setText(agree, state.lesson && state.result ? t("action.try_again") : t(`offer.${kind}.${step}`));
    agree.hidden = !toMe && !possible;
    // A button that was really disabled would lose the keyboard's focus.
    agree.ariaDisabled = String(mine);
    agree.classList.toggle("primary", toMe || Boolean(state.result));
    setText(decline, t(mine ? "offer.withdraw" : "offer.decline"));
    decline.hidden = (!mine && !toMe) || kind === "next"; // A series goes on whether or not a player agrees.
  }

  return { agree, decline, show };
}
