import { open, stepAway } from "../net/elsewhere.js";
import { ask, self } from "../net/server.js";
import { Board } from "../widgets/board.js";
import { button, carefulButton, entry, fill, h, link } from "../widgets/dom.js";
import { roomOptions } from "../widgets/options.js";
import { showAge, showName, showSpan, showTerms, versus } from "../widgets/words.js";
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
 * @param {RoomSummary} summary
 * @param {Players} company
 */
function publicLine(summary, company) {
  const { room, status, players, spectators } = summary;
  const detail = `${showTerms(summary)}${spectators ? ` · ${spectators} watching` : ""}`;
  return entry(versus(players, company), detail, link(status === "waiting" ? "Join" : "Watch", `r/${room}`));
}

/**
 * @param {OwnRoom} own
 * @param {Players} company
 * @param {() => unknown} refresh
 */
function ownLine(
  { room, status, players, rows, host, your_turn: mine, created_at_ms: created, due_at_ms: due },
  company,
  refresh,
) {
  const seated = players.some((player) => player?.id === self.id);
  const end = async () => {
    if (status === "waiting" && host) await ask("close", { room });
    else await stepAway(room).then(() => ask(status === "waiting" ? "leave" : "resign", { room }));
    await refresh();
  };
  const moving = !seated ? "in play" : mine ? "your move" : "their move";
  const stage = { waiting: "waiting", playing: moving, finished: "between games" }[status];
  const verb = status === "waiting" ? "Leave" : status === "playing" && seated && "Resign";
  return entry(
    versus(players, company),
    `${rows.join("-")} · ${stage} · ${due ? `${showSpan(due - Date.now())} left` : `opened ${showAge(created)}`}`,
    verb && carefulButton(verb, `Really ${verb.toLowerCase()}?`, end),
    link("Resume", `r/${room}`, mine ? "button primary" : "button"),
  );
}

/**
 * @param {OwnRoom} challenge
 * @param {Players} company
 */
const challengeLine = (challenge, company) =>
  entry(
    [showName(challenge.players[0], company)],
    showTerms(challenge),
    link("Answer", `r/${challenge.room}`, "button primary"),
  );

/**
 * A finished game is worth going back to only while it leads to another.
 * @param {OwnRoom} room
 */
const isCurrent = ({ status, players, days_per_move: days, first_to: goal = 0, score }) =>
  status !== "finished" || days || Math.max(...score) < goal || !players.some((player) => player?.id === self.id);

/** @type {Page} */
export async function homePage(view, signal) {
  const options = roomOptions();
  const yours = roomList("Your unfinished games", (/** @type {OwnRoom} */ room, company) =>
    ownLine(room, company, refresh),
  );
  const challenges = roomList("Challenges to you", challengeLine);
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
    h("div", { class: "split" }, h("div", {}, challenges.element, yours.element, listed.element), side),
  );

  let busy = false;
  const refresh = async () => {
    if (busy) return;
    busy = true;
    try {
      const [{ rooms }, games] = await Promise.all([ask("list", {}), ask("games", {})]);
      listed.show(rooms);
      yours.show(games.rooms.filter(isCurrent));
      challenges.show(games.challenges);
    } catch {
      // The next round tries again.
    }
    busy = false;
  };
  const polling = setInterval(() => document.hidden || refresh(), 3000);
  signal.addEventListener("abort", () => clearInterval(polling));
  await refresh();
}
