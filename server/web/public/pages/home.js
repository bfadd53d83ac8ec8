// The home page leads with the three main uses: inviting a friend, playing the bot, and watching.

import { sentences, t } from "../language/text.js";
import { openRoom } from "../net/elsewhere.js";
import { ask, askWithRetry, server } from "../net/server.js";
import { Board } from "../widgets/board.js";
import { button, fill, h, link } from "../widgets/dom.js";
import { versus } from "../widgets/names.js";
import { roomOptions } from "../widgets/options.js";
import { ownLists } from "../widgets/own-lists.js";
import { publicEntry, roomList } from "../widgets/room-lists.js";
import { codeForm } from "./dead-end.js";

/** A small board that shows the server's featured game, or the starting position if no public game is live. */
function livePicture() {
  const element = h("div");
  const caption = h("p", { class: "caption faint" });
  let shown = "";
  /** @type {Board | undefined} */
  let board;
  /** @param {RoomSummary | null} game */
  const show = (game) => {
    if (!board || shown !== (game?.room ?? "")) {
      board = new Board(game?.rules ?? { rows: [1, 3, 5, 7], max_take: null });
      fill(element, board.element, caption);
      if (game) fill(caption, link(t("display.live"), "tv", ""), " · ", ...versus(game.players));
      else fill(caption, t("home.nothing_live"));
    }
    shown = game?.room ?? "";
    if (game?.rows) board.show(game.rows, null, false);
  };
  show(null);
  return { element, show };
}

/** @type {Page} */
export async function homePage(view, signal) {
  const options = roomOptions("room");
  const listed = roomList(t("home.public_rooms"), publicEntry, t("home.no_rooms"));
  const picture = livePicture();
  const start = h(
    "div",
    { class: "starts" },
    button(t("home.invite"), () => openRoom(signal, "create", options.read(false)), { class: "primary" }),
    button(t("home.play_bot"), () => openRoom(signal, "create", options.read(true))),
    link(t("action.watch"), "tv"),
  );
  const words = h(
    "div",
    {},
    h("h1", {}, t("home.motto")),
    h("p", {}, sentences(t("rules.take_any"), t("rules.last_loses"))),
    start,
    options.element,
    codeForm(),
    h("p", {}, link(t("more.title"), "#more", "")),
    ...ownLists(signal),
  );
  // The list that updates live comes last, so that it does not move the buttons when it grows or shrinks.
  fill(view, h("div", { class: "split hero" }, words, h("div", {}, picture.element, listed.element)));

  // A hidden tab unsubscribes from the lobby feed, to spare the server updates that nobody would see.
  const updateLobbyFeed = () =>
    (document.hidden
      ? ask("lobby", { on: false })
      : askWithRetry(signal, "lobby", {}).then(({ rooms }) => listed.show(rooms))
    ).catch(() => undefined);
  server.listen(signal, (event) => {
    if (event.type === "rooms" && event.id === undefined) listed.show(event.rooms);
    if (event.type === "featured") picture.show(event.game);
    if (event.type === "connected" && event.again) void updateLobbyFeed();
  });
  document.addEventListener("visibilitychange", () => void updateLobbyFeed(), { signal });
  signal.addEventListener("abort", () => void ask("lobby", { on: false }).catch(() => undefined));
  await updateLobbyFeed();
}
