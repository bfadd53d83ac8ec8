import { openRoom } from "../net/elsewhere.js";
import { ask, askWithRetry, server } from "../net/server.js";
import { Board } from "../widgets/board.js";
import { button, entry, fill, h, link } from "../widgets/dom.js";
import { roomOptions } from "../widgets/options.js";
import { ownLists } from "../widgets/own-lists.js";
import { publicEntry, roomList } from "../widgets/room-lists.js";
import { showName, versus } from "../widgets/words.js";
import { codeForm } from "./dead-end.js";

const rules = "Take any number of matches from one row. Whoever takes the last one loses.";
const aboutTables =
  "A public table keeps a bot for whoever comes, and its link lasts. Its bot and title are under the options above.";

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
      if (game) fill(caption, "Live: ", ...versus(game.players), " · ", link("Watch", "tv", ""));
      else fill(caption, "No public game is live.");
    }
    shown = game?.room ?? "";
    if (game?.rows) board.show(game.rows, null, false);
  };
  show(null);
  return { element, show };
}

/** @param {HTMLElement} section */
async function showPrograms(section) {
  const { players } = await ask("programs", {});
  const entries = players
    .slice(0, 10)
    .map((each) => entry([showName(each, players)], "online", link("Challenge", `p/${each.id}`)));
  fill(section, ...(entries.length > 0 ? [h("h2", {}, "Programs"), h("ul", { class: "entries" }, ...entries)] : []));
}

/** @type {Page} */
export async function homePage(view, signal) {
  const options = roomOptions();
  const listed = roomList("Public rooms", publicEntry, "None is open at the moment.");
  const finished = roomList("Finished", publicEntry, "None has finished lately.");
  const showFinished = async () => {
    finished.show((await ask("list", { status: "finished" })).rooms);
    older.replaceWith(finished.element);
  };
  const older = button("Finished rooms", showFinished, { class: "quiet" });
  const picture = livePicture();
  const programs = h("section");
  const start = h(
    "div",
    { class: "starts" },
    button("Play the bot", () => openRoom(signal, "create", options.read(true)), { class: "primary" }),
    button("Invite a friend", () => openRoom(signal, "create", options.read(false))),
    link("Quick match", "#match"),
    link("Rated", "#match-rated"),
    link("The board of the day", "daily", "button wide"),
  );
  const openTable = () =>
    openRoom(signal, "create", { ...options.read(true), play: false, standing: true, public: true });
  const words = h(
    "div",
    {},
    h("h1", {}, "Leave them the last match."),
    h("p", {}, rules),
    start,
    codeForm(),
    options.element,
    ...ownLists(signal),
  );
  const hosting = h("p", { class: "row" }, button("Open a table", openTable), link("Tournaments", "#tournaments"));
  const crowd = h("section", {}, h("h2", {}, "Host a crowd"), h("p", { class: "faint" }, aboutTables), hosting);
  // The lists that update live come last, so that they do not move the buttons when they grow or shrink.
  const lists = h("div", {}, listed.element, older, programs);
  fill(view, h("div", { class: "split hero" }, words, picture.element, crowd, lists));

  // A hidden tab unsubscribes from the lobby feed, to spare the server updates that nobody would see.
  const updateLobbyFeed = () =>
    document.hidden
      ? ask("lobby", { on: false }).catch(() => undefined)
      : Promise.allSettled([
          askWithRetry(signal, "lobby", {}).then(({ rooms }) => listed.show(rooms)),
          showPrograms(programs),
        ]);
  server.listen(signal, (event) => {
    if (event.type === "rooms" && event.id === undefined) listed.show(event.rooms);
    if (event.type === "featured") picture.show(event.game);
    if (event.type === "connected" && event.again) void updateLobbyFeed();
  });
  document.addEventListener("visibilitychange", () => void updateLobbyFeed(), { signal });
  signal.addEventListener("abort", () => void ask("lobby", { on: false }).catch(() => undefined));
  await updateLobbyFeed();
}
