// The TV page, which shows one live public game after another. The server chooses each game, and sends a `joined` for
// its room.

import { openRoom, stepAway } from "../net/elsewhere.js";
import { setShownRoom } from "../net/inbox.js";
import { ask, server } from "../net/server.js";
import { go, repeatEvery } from "../site.js";
import { button, h, link, setTitle, showPage } from "../widgets/dom.js";
import { RoomView } from "./room-view.js";

/** @type {Page} */
export async function tvPage(view, signal) {
  /** @type {RoomView | undefined} */
  let shown;
  const showNothing = () => {
    shown = undefined;
    setShownRoom("");
    setTitle("TV");
    const bot = button("Play the bot", () => openRoom(signal, "create", { bot: "medium", public: true }), {
      class: "primary",
    });
    const words = "The next one will start here by itself. Or give the others something to watch.";
    showPage(view, "No game is live", h("p", {}, words), bot);
  };
  let [room, featured] = ["", ""];
  server.listen(signal, (event) => {
    if (event.type === "offline") shown?.seats.stop();
    if (event.type === "connected" && event.again) ask("tv", {}).catch(() => undefined);
    if (event.type === "featured") featured = event.game?.room ?? "";
    if (event.type === "featured" && !event.game) showNothing();
    const isSentHere =
      event.type === "joined" && event.id === undefined && (event.room === featured || event.room === room);
    // A viewer who has a seat in the game, or has just been given one, needs the room's own buttons.
    if (isSentHere && event.seat !== null) {
      room = "";
      return go(`r/${event.room}`, true);
    }
    if (isSentHere && (event.room !== room || !shown)) {
      room = event.room;
      setShownRoom(room);
      const stay = h("p", { class: "row controls" }, link("Stay in this room", `r/${room}`));
      shown = new RoomView(view, signal, event, stay);
    }
    if ("room" in event && event.room === room) shown?.onEvent(event);
  });
  repeatEvery(signal, 200, () => shown?.tick());
  signal.addEventListener("abort", () => {
    ask("tv", { on: false }).catch(() => undefined);
    if (room) void stepAway(room);
  });
  await ask("tv", {});
}
