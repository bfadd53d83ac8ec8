import { open, stepAway } from "../net/elsewhere.js";
import { ask, self } from "../net/server.js";
import { Board } from "../widgets/board.js";
import { button, carefulButton, entry, fill, h, link } from "../widgets/dom.js";
import { roomOptions } from "../widgets/options.js";
import { showAge, showRules, versus } from "../widgets/words.js";
import { codeForm } from "./dead-end.js";

/**
 * A list of rooms that is redrawn only when it has changed, so that it does not drop the keyboard's place.
 * @template {RoomSummary} Room
 * @param {string} title
 * @param {(room: Room, company: Players) => HTMLElement} line
 * @param {string} [whenEmpty] Without it, an empty list is hidden.
 */
function roomList(title, line, whenEmpty) {
  const list = h("ul", { class: "entries" });
  const element = h("section", { hidden: !whenEmpty }, h("h2", {}, title), list);
  let shown = "";
  /** @param {Room[]} rooms */
  const show = (rooms) => {
    const company = rooms.flatMap(({ players }) => players);
    const lines = rooms.map((room) => line(room, company));
    const text = JSON.stringify(lines.map((each, index) => [rooms[index]?.room, each.textContent]));
    if (shown === text) return;
    shown = text;
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    element.hidden = rooms.length === 0 && !whenEmpty;
    fill(list, ...lines, rooms.length === 0 && h("li", { class: "faint" }, whenEmpty));
    [...list.querySelectorAll("a")].find((each) => each.href === focused)?.focus();
  };
  return { element, show };
}

/**
 * @param {RoomSummary} room
 * @param {Players} company
 */
function publicLine({ room, status, players, rules, spectators }, company) {
  const detail = `${showRules(rules)}${spectators ? ` · ${spectators} watching` : ""}`;
  return entry(versus(players, company), detail, link(status === "waiting" ? "Join" : "Watch", `r/${room}`));
}

/**
 * @param {OwnRoom} own
 * @param {Players} company
 * @param {() => unknown} refresh
 */
function ownLine({ room, status, players, rows, turn, created_at_ms: created }, company, refresh) {
  const seat = players.findIndex((player) => player?.id === self.id);
  const end = async () => {
    await stepAway(room);
    await ask(status === "waiting" ? "leave" : "resign", { room });
    await refresh();
  };
  const moving = seat < 0 ? "in play" : turn === seat ? "your move" : "their move";
  const stage = { waiting: "waiting", playing: moving, finished: "between games" }[status];
  const verb = status === "waiting" ? "Leave" : status === "playing" && seat >= 0 && "Resign";
  return entry(
    versus(players, company),
    `${rows.join("-")} · ${stage} · opened ${showAge(created)}`,
    verb && carefulButton(verb, `Really ${verb.toLowerCase()}?`, end),
    link("Resume", `r/${room}`),
  );
}

/** @type {Page} */
export async function homePage(view, signal) {
  const options = roomOptions();
  const yours = roomList("Your unfinished games", (/** @type {OwnRoom} */ room, company) =>
    ownLine(room, company, refresh),
  );
  const listed = roomList("Public rooms", publicLine, "None is open at the moment.");
  const picture = new Board({ rows: [1, 3, 5, 7], max_take: null }).element;
  const rules =
    "Sixteen matches lie in rows of 1, 3, 5 and 7. On your turn, take as many as you like from one row. " +
    "Whoever takes the last match loses.";
  const start = h(
    "div",
    { class: "row" },
    button("Play the bot", () => open(signal, "create", options.read(true)), { class: "primary" }),
    button("Invite a friend", () => open(signal, "create", options.read(false))),
  );
  const words = h("div", {}, h("h1", {}, "Leave them the last match."), h("p", {}, rules), start, options.element);
  const side = h(
    "div",
    {},
    h("h2", {}, "Play a stranger"),
    h("p", { class: "row" }, link("Quick match", "#match"), link("Rated", "#match-rated")),
    h("h2", {}, "Have a code?"),
    codeForm(),
  );
  fill(
    view,
    h("div", { class: "split hero" }, words, picture),
    h("div", { class: "split" }, h("div", {}, yours.element, listed.element), side),
  );

  let busy = false;
  const refresh = async () => {
    if (busy) return;
    busy = true;
    try {
      const [{ rooms }, { unfinished, hosting }] = await Promise.all([ask("list", {}), ask("profile", {})]);
      listed.show(rooms);
      yours.show([...unfinished, ...hosting]);
    } catch {
      // The next round tries again.
    }
    busy = false;
  };
  const polling = setInterval(() => document.hidden || refresh(), 3000);
  signal.addEventListener("abort", () => clearInterval(polling));
  await refresh();
}
