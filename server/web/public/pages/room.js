// The room page, for players and spectators alike. Opening it only watches the room, so that a chat app which loads the
// link for a preview does not take a seat.

import { t } from "../language/text.js";
import { Refusal } from "../net/connection.js";
import { stepAway } from "../net/elsewhere.js";
import { inbox, isNews, markSeen, reloadInbox, setShownRoom } from "../net/inbox.js";
import { ask, askWithRetry, server } from "../net/server.js";
import { go, repeatEvery } from "../site.js";
import { showItem } from "../widgets/inbox-words.js";
import { nameOf } from "../widgets/names.js";
import { showCode } from "../widgets/words.js";
import { deadEnd } from "./dead-end.js";
import { RoomView } from "./room-view.js";

/**
 * @param {Messages["closed"]["reason"]} reason
 * @param {RoomView | undefined} shown
 * @returns {[string, string]}
 */
function explainClosing(reason, shown) {
  const players = shown?.state?.opponent ? shown.state.players : undefined;
  if (players && reason === "idle") return [t("closed.lapsed"), t("closed.lapsed_why")];
  if (players && reason === "host_left") {
    const why = shown?.seat === 0 ? "closed.you_withdrew" : "closed.they_withdrew";
    return [t("closed.withdrawn"), t(why, { name: nameOf(players, 0) })];
  }
  /** @type {Record<Messages["closed"]["reason"], [string, string]>} */
  const closures = {
    host_left: [t("closed.title"), t("closed.host_left")],
    idle: [t("closed.title"), t("closed.idle")],
    declined: [t("closed.declined"), t("closed.declined_why")],
    removed: [t("closed.removed"), t("closed.removed_why")],
  };
  return closures[reason] ?? [t("closed.title"), ""];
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
  deadEnd(view, t(news.kind === "declined" && !news.unanswered ? "closed.declined" : "closed.title"), showItem(news));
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
      await shown?.mutes.resume();
    } catch (why) {
      // Room codes and tournament codes look alike, so an unknown room code may be a tournament's.
      const isMissing = why instanceof Refusal && why.code === "no_such_room";
      const found = isMissing && (await ask("standings", { tournament: room }).catch(() => undefined));
      if (signal.aborted) return;
      [shown, inside] = [undefined, false];
      if (found) return go(`t/${room}`, true);
      setShownRoom("");
      if (!isMissing) return deadEnd(view, t("room.cannot_enter"), /** @type {Error} */ (why).message);
      if (await showNewsOf(view, room)) return;
      const advice = t("code.no_room_why");
      deadEnd(view, t("code.no_room"), advice, showCode(room));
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
