// The room page, for players and spectators alike. Opening it only watches the room, so that a chat app which loads the
// link for a preview does not take a seat.

import { Refusal } from "../net/connection.js";
import { comeBack, stepAway } from "../net/elsewhere.js";
import { ask, askWithRetry, server } from "../net/server.js";
import { go, repeatEvery } from "../site.js";
import { showCode } from "../widgets/words.js";
import { deadEnd } from "./dead-end.js";
import { RoomView } from "./room-view.js";

/** @type {Record<Messages["closed"]["reason"], [string, string]>} */
const closures = {
  host_left: ["The room is closed", "The host has left or closed it, or the operator has."],
  idle: ["The room is closed", "Nobody was using it."],
  declined: ["The challenge is declined", "There will be no game."],
  removed: ["You were removed", "The host has removed you from the room, and you cannot go back into it."],
};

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
      if (!isMissing) return deadEnd(view, "You cannot enter", /** @type {Error} */ (why).message);
      const advice = "It has closed, or the code is mistyped. Correct it, or ask for a new link.";
      deadEnd(view, "No such room", advice, showCode(room));
    }
  };
  server.listen(signal, (event) => {
    if (event.type === "offline") shown?.seats.stop();
    if (event.type === "connected" && event.again && inside) void enter();
    if (!("room" in event) || event.room !== room) return;
    if (event.type === "closed") {
      [shown, inside] = [undefined, false];
      return deadEnd(view, ...(closures[event.reason] ?? ["The room is closed", ""]));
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
  comeBack(room);
  await enter();
}
