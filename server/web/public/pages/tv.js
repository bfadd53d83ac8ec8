// The TV page. The server chooses what it shows: a live game, for which it sends `joined`, or else a replay. With
// `#wall` in the URL it fills the screen, in large type.

import { t } from "../language/text.js";
import { openRoom, stepAway } from "../net/elsewhere.js";
import { setShownRoom } from "../net/inbox.js";
import { ask, askWithRetry, server } from "../net/server.js";
import { go, repeatEvery } from "../site.js";
import { Display } from "../widgets/display.js";
import { button, fill, h, link, setTitle } from "../widgets/dom.js";
import { shareControls } from "../widgets/share.js";
import { RoomView } from "./room-view.js";

/** @type {Page} */
export async function tvPage(view, signal, wall) {
  const display = new Display();
  /** @type {RoomView | Display | undefined} What takes the events of the live room. */
  let live;
  let [room, featured] = ["", ""];
  const next = button(t("tv.next"), () => ask("tv", { next: true }));
  const stay = h("span");
  const sharing = shareControls("tv");
  const playBot = button(t("home.play_bot"), () => openRoom(signal, "create", { bot: "medium", public: true }));
  const note = h("p", { class: "caption faint" }, t("tv.next_live"));
  // The buttons are above what is shown, so that they stay under the finger when that changes.
  const controls = wall
    ? h("p", { class: "corner" }, next, link(t("tv.leave"), "tv"))
    : h("div", { class: "row compact toolbar" }, next, link(t("tv.wall"), "tv#wall"), sharing.toggle, stay);
  const screen = h("div", { class: "screen" }, display.element);
  fill(view, controls, sharing.panel, screen);
  document.documentElement.classList.toggle("whole-screen", Boolean(wall));

  /** @param {Joined} joined */
  const showLive = (joined) => {
    setShownRoom((room = joined.room));
    fill(stay, link(t("tv.stay"), `r/${room}`));
    live = wall ? display : new RoomView(screen, signal, joined, true);
  };
  /** @param {Replay} position */
  const showReplay = (position) => {
    if (room) void stepAway(room);
    if (live || !note.isConnected) {
      [live, room] = [undefined, ""];
      setShownRoom("");
      setTitle(t("nav.tv"));
      fill(stay, playBot);
      if (!wall) fill(screen, h("div", { class: "narrow" }, display.element, note));
    }
    display.showReplay(position);
  };

  server.listen(signal, (event) => {
    if (event.type === "offline") live?.seats.stop();
    if (event.type === "connected" && event.again) askWithRetry(signal, "tv", {}).catch(() => undefined);
    if (event.type === "featured") featured = event.game?.room ?? "";
    if (event.type === "replay") return showReplay(event);
    const isSentHere =
      event.type === "joined" && event.id === undefined && (event.room === featured || event.room === room);
    // A viewer who has a seat in the game, or has just been given one, needs the room's own buttons.
    if (isSentHere && event.seat !== null) {
      room = "";
      return go(`r/${event.room}`, true);
    }
    if (isSentHere && event.room !== room) showLive(event);
    if (!("room" in event) || event.room !== room) return;
    if (event.type === "closed" && event.reason === "removed") ask("tv", { next: true }).catch(() => undefined);
    live?.onEvent(event);
  });
  repeatEvery(signal, 200, () => live?.tick());
  signal.addEventListener("abort", () => {
    document.documentElement.classList.remove("whole-screen");
    ask("tv", { on: false }).catch(() => undefined);
    if (room) void stepAway(room);
  });
  await askWithRetry(signal, "tv", {});
}
