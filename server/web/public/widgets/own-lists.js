// The home page's lists of the player's own games and challenges, which come from the inbox.

import { stepAway } from "../net/elsewhere.js";
import { inbox, isGame, watchInbox } from "../net/inbox.js";
import { lookUp } from "../net/people.js";
import { ask } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { confirmButton, entry, h, link } from "./dom.js";
import { roomList } from "./room-lists.js";
import { joinDetails, showName, showSpan, showTerms } from "./words.js";

/**
 * Where the item stands. Undefined if it does not belong in the list.
 * @param {InboxItem} item
 */
function stageOf({ kind, opponent, position, started, paused }) {
  /** @type {Partial<Record<InboxItem["kind"], string>>} */
  const stages = {
    your_turn: "your move",
    playing: "their move",
    between_games: "between games",
    waiting: opponent ? "waiting for an answer" : "waiting",
    hosting: started ? "a game is under way" : "waiting for a player",
    line: `number ${position} in line`,
    tournament: paused ? "you are paused" : started ? "under way" : "not started",
  };
  return stages[kind];
}

/**
 * The button that ends the item, if it has one.
 * @param {InboxItem} item
 */
function endButton(item) {
  const { kind, room = "", host, opponent, started } = item;
  /** @type {(verb: string, action: () => unknown) => HTMLElement} */
  const confirm = (verb, action) => confirmButton(verb, `Really ${verb.toLowerCase()}?`, action);
  /** @param {"leave" | "resign" | "unline"} request */
  const fromInside = (request) => () => Promise.all([stepAway(room), ask(request, { room })]);
  if (isGame(item)) return confirm("Resign", fromInside("resign"));
  if (kind === "line") return confirm("Leave", fromInside("unline"));
  if (kind === "waiting" && !host) return confirm("Leave", fromInside("leave"));
  const canClose = kind === "waiting" || (kind === "hosting" && !started);
  return canClose && confirm(opponent ? "Withdraw" : "Close", () => ask("close", { room }));
}

/**
 * @param {InboxItem} item
 * @param {(Named | null)[]} peopleShown
 * @param {() => void} redraw
 */
function ownEntry(item, peopleShown, redraw) {
  const { kind, room, tournament, title, from, rows, due } = item;
  const other = from ?? lookUp(item.opponent, redraw);
  const unnamed = kind === "hosting" ? "Your table" : kind === "tournament" ? "" : "Your invitation";
  const subject = other
    ? [kind === "hosting" ? "Your table: " : "Against ", showName(other, peopleShown)]
    : [!title && unnamed];
  const unread = inbox.items.find((each) => each.kind === "chat" && each.room === room)?.unread;
  const left =
    (item.reason === "days" || (kind === "tournament" && due < Infinity)) && showSpan(due - performance.now());
  return entry(
    item.lesson ? ["A lesson"] : [title && h("strong", {}, h("bdi", {}, title), other && " · "), ...subject],
    joinDetails(
      rows?.join("-"),
      stageOf(item),
      left && (room ? `${left} left` : `starts in ${left}`),
      unread && `${unread} new in chat`,
    ),
    endButton(item),
    link(
      room && kind !== "hosting" ? "Resume" : "Open",
      room ? `r/${room}` : `t/${tournament}`,
      kind === "your_turn" ? "button primary" : "button",
    ),
  );
}

/**
 * @param {InboxItem} challenge
 * @param {(Named | null)[]} peopleShown
 */
const challengeEntry = ({ from, room, rules, ...terms }, peopleShown) =>
  entry(
    [showName(from, peopleShown)],
    rules ? showTerms({ rules, ...terms }) : "",
    link("Answer", `r/${room}`, "button primary"),
  );

/** @param {AbortSignal} signal */
export function ownLists(signal) {
  /** @type {(item: InboxItem, peopleShown: (Named | null)[]) => HTMLElement} */
  const drawEntry = (item, peopleShown) => ownEntry(item, peopleShown, show);
  const games = roomList("Your unfinished games", drawEntry);
  const tables = roomList("Your tables", drawEntry);
  const challenges = roomList("Challenges to you", challengeEntry);
  function show() {
    games.show(inbox.items.filter((item) => stageOf(item) && item.kind !== "hosting"));
    tables.show(inbox.items.filter(({ kind }) => kind === "hosting"));
    challenges.show(inbox.items.filter(({ kind }) => kind === "challenge"));
  }
  watchInbox(signal, show);
  repeatEvery(signal, 30000, show);
  return [challenges.element, games.element, tables.element];
}
