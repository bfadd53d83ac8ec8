// The room page, for players and spectators alike. Opening it only watches the room, so that a chat app which loads the
// link for a preview does not take a seat.

import { Refusal } from "../net/connection.js";
import { stepAway } from "../net/elsewhere.js";
import { inbox, isNews, markSeen, reloadInbox, setShownRoom } from "../net/inbox.js";
import { ask, askWithRetry, server } from "../net/server.js";
import { go, repeatEvery } from "../site.js";
import { showItem } from "../widgets/inbox-words.js";
import { nameOf, showCode } from "../widgets/words.js";
import { deadEnd } from "./dead-end.js";
import { RoomView } from "./room-view.js";

/** @type {Record<Messages["closed"]["reason"], [string, string]>} */
const closures = {
  host_left: ["The room is closed", "The host has left or closed it, or the operator has."],
  idle: ["The room is closed", "Nobody was using it."],
  declined: ["The challenge is declined", "There will be no game."],
  removed: ["You were removed", "The host has removed you from the room, and you cannot go back into it."],
};

/**
 * @param {Messages["closed"]["reason"]} reason
 * @param {RoomView | undefined} shown
 * @returns {[string, string]}
 */
function explainClosing(reason, shown) {
  const players = shown?.state?.opponent ? shown.state.players : undefined;
  if (players && reason === "idle") return ["The challenge has lapsed", "It was not answered in time."];
  if (players && reason === "host_left")
    return ["The challenge is withdrawn", `${shown?.seat === 0 ? "You" : nameOf(players, 0)} called it off.`];
  return closures[reason] ?? ["The room is closed", ""];
}

/**
 * Says what became of a room that has closed, if the inbox knows. Returns whether it did.
 * @param {HTMLElement} view
 * @param {string} room
 */
async function showNewsOf(view, room) {
  await reloadInbox();
  const news = inbox.items.find((item) => item.room === room && isNews(item));
  if (!news || !view.isConnected) return false;
  deadEnd(
    view,
    news.kind === "declined" && !news.unanswered ? "The challenge is declined" : "The room is closed",
    showItem(news),
  );
  markSeen(news);
  return true;
}

/** How long a tournament's match stays on the screen once it is over, in milliseconds. */
const resultShown = 2500;

/** @type {Page} */
export async function roomPage(view, signal, room = "") {
  /** @type {RoomView | undefined} */
  let shown;
  let inside = true;
  const enter = async () => {
    // `sits` is set by "Take the other seat as a new guest". It is cleared so that a reload does not join again.
    const sits = history.state?.sits;
    if (sits) history.replaceState({}, "");
    try {
      await askWithRetry(signal, sits ? "join" : "watch", { room });
      await shown?.chat.resume();
    } catch (why) {
      // Room codes and tournament codes look alike, so an unknown room code may be a tournament's.
      const isMissing = why instanceof Refusal && why.code === "no_such_room";
      const found = isMissing && (await ask("standings", { tournament: room }).catch(() => undefined));
      if (signal.aborted) return;
      [shown, inside] = [undefined, false];
      if (found) return go(`t/${room}`, true);
      setShownRoom("");
      if (!isMissing) return deadEnd(view, "You cannot enter", /** @type {Error} */ (why).message);
      if (await showNewsOf(view, room)) return;
      const advice = "It has closed, or the code is mistyped. Correct it, or ask for a new link.";
      deadEnd(view, "No such room", advice, showCode(room));
    }
  };
  server.listen(signal, (event) => {
    if (event.type === "offline") shown?.seats.stop();
    if (event.type === "connected" && event.again && inside) void enter();
    if (!("room" in event) || event.room !== room) return;
    if (event.type === "closed") {
      deadEnd(view, ...explainClosing(event.reason, shown));
      if (shown?.state?.status === "waiting" && shown.seat === 0) void showNewsOf(view, room);
      [shown, inside] = [undefined, false];
      return;
    }
    if (event.type === "joined") shown ??= new RoomView(view, signal, event);
    const wasOn = shown?.state?.match?.status === "playing";
    shown?.onEvent(event);
    const hasEnded = wasOn && event.type === "state" && event.match?.status !== "playing";
    if (hasEnded && event.tournament && shown?.seat !== null)
      setTimeout(() => signal.aborted || go(`t/${event.tournament}`, true), resultShown);
  });
  // A phone's timers can stop while it sleeps, so the game's clocks are fetched again when the tab is shown.
  document.addEventListener("visibilitychange", () => document.hidden || !shown?.state?.clock || enter(), { signal });
  repeatEvery(signal, 200, () => shown?.tick());
  signal.addEventListener("abort", () => inside && void stepAway(room));
  await enter();
}
