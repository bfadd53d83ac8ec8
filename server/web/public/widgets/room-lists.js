// The lists of rooms on the home page.

import { stepAway } from "../net/elsewhere.js";
import { ask, ownSeat } from "../net/server.js";
import { confirmButton, entry, fill, h, link, ignoreTapsBriefly } from "./dom.js";
import { joinDetails, showAge, showName, showSpan, showTerms, versus } from "./words.js";

/**
 * A list of rooms. It is redrawn only when its contents change, because redrawing disturbs keyboard focus.
 * @template {RoomSummary} Room
 * @param {string} title
 * @param {(room: Room, peopleShown: Players) => HTMLElement} drawEntry
 * @param {string} [whenEmpty] Without it, an empty list is hidden.
 */
export function roomList(title, drawEntry, whenEmpty) {
  const list = h("ul", { class: "entries" });
  const element = h("section", { hidden: !whenEmpty }, h("h2", {}, title), list);
  let [shown, listed] = ["", ""];
  /** @param {Room[]} rooms */
  const show = (rooms) => {
    const peopleShown = rooms.flatMap(({ players }) => players);
    const entries = rooms.map((room) => drawEntry(room, peopleShown));
    const text = JSON.stringify(entries.map((each, index) => [rooms[index]?.room, each.textContent]));
    if (shown === text) return;
    shown = text;
    const order = rooms.map(({ room }) => room).join();
    if (listed && !order.startsWith(listed)) ignoreTapsBriefly(list);
    listed = order;
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    element.hidden = rooms.length === 0 && !whenEmpty;
    fill(list, ...entries, rooms.length === 0 && h("li", { class: "faint" }, whenEmpty));
    [...list.querySelectorAll("a")].find((each) => each.href === focused)?.focus();
  };
  return { element, show };
}

/**
 * @param {RoomSummary} room
 * @param {Players} peopleShown
 */
const heading = ({ title, players }, peopleShown) => [
  title && h("strong", {}, h("bdi", {}, title), " · "),
  ...versus(players, peopleShown),
];

/**
 * @param {RoomSummary} summary
 * @param {Players} peopleShown
 */
export function publicEntry(summary, peopleShown) {
  const { room, status, spectators, score, line, table, rated } = summary;
  const crowd = [line && `${line} in line`, spectators && `${spectators} watching`];
  const details = joinDetails(showTerms(summary), rated && "rated", score.some(Boolean) && score.join("–"), ...crowd);
  const isOwn = ownSeat(summary.players) !== null;
  const verb = isOwn ? "Return" : status === "waiting" || table ? "Join" : "Watch";
  return entry(heading(summary, peopleShown), details, link(verb, `r/${room}`));
}

/**
 * @param {OwnRoom} own
 * @param {Players} peopleShown
 * @param {() => unknown} refresh
 */
export function ownEntry(own, peopleShown, refresh) {
  const { room, status, players, rows = [], host, your_turn: mine, created_at_ms: created, due_at_ms: due } = own;
  const seated = ownSeat(players) !== null;
  const end = async () => {
    if (status === "waiting" && host) await ask("close", { room });
    else await stepAway(room).then(() => ask(status === "waiting" ? "leave" : "resign", { room }));
    await refresh();
  };
  const moving = !seated ? "in play" : mine ? "your move" : "their move";
  const stage = { waiting: "waiting", playing: moving, finished: "between games" }[status];
  const verb = status === "waiting" ? (seated ? "Leave" : "Close") : status === "playing" && seated && "Resign";
  return entry(
    own.lesson ? ["A lesson"] : heading(own, peopleShown),
    `${rows.join("-")} · ${stage} · ${due ? `${showSpan(due - Date.now())} left` : `opened ${showAge(created)}`}`,
    verb && confirmButton(verb, `Really ${verb.toLowerCase()}?`, end),
    link("Resume", `r/${room}`, mine ? "button primary" : "button"),
  );
}

/**
 * @param {OwnRoom} challenge
 * @param {Players} peopleShown
 */
export const challengeEntry = (challenge, peopleShown) =>
  entry(
    [showName(challenge.players[0], peopleShown)],
    showTerms(challenge),
    link("Answer", `r/${challenge.room}`, "button primary"),
  );

/**
 * Whether to list a room among the user's unfinished games. A room whose game is over is listed only if it is played by
 * days, its series is undecided, or the user hosts it without a seat.
 * @param {OwnRoom} room
 */
export const isCurrent = ({ status, players, days_per_move: days, first_to: goal = 0, score }) =>
  status !== "finished" || days || Math.max(...score) < goal || ownSeat(players) === null;
