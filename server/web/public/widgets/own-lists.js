// The home page's lists of the player's own games and challenges, which come from the inbox.

import { showSpan } from "../language/formats.js";
import { localTitle } from "../language/from-server.js";
import { joinDetails, phrase, t } from "../language/text.js";
import { stepAway } from "../net/elsewhere.js";
import { inbox, isGame, watchInbox } from "../net/inbox.js";
import { lookUp } from "../net/people.js";
import { ask } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { confirmButton, entry, h, link } from "./dom.js";
import { showName } from "./names.js";
import { roomList } from "./room-lists.js";
import { showRows, showTerms } from "./words.js";

/**
 * Where the item stands. Undefined if it does not belong in the list.
 * @param {InboxItem} item
 */
function stageOf({ kind, opponent, position, started, paused }) {
  /** @type {Partial<Record<InboxItem["kind"], TextKey>>} */
  const stages = {
    your_turn: "mine.your_move",
    playing: "mine.their_move",
    between_games: "mine.between_games",
    waiting: opponent ? "mine.awaits_answer" : "mine.waiting",
    hosting: started ? "mine.game_under_way" : "mine.awaits_player",
    line: "people.waiting",
    tournament: paused ? "mine.paused" : started ? "mine.under_way" : "mine.not_started",
  };
  const stage = stages[kind];
  return stage && t(stage, { place: position });
}

/**
 * The button that ends the item, if it has one.
 * @param {InboxItem} item
 */
function endButton(item) {
  const { kind, room = "", host, opponent, started } = item;
  /** @type {(verb: "resign" | "leave" | "withdraw" | "close", action: () => unknown) => HTMLElement} */
  const confirm = (verb, action) => confirmButton(t(`mine.${verb}`), t(`mine.really_${verb}`), action);
  /** @param {"leave" | "resign" | "unline"} request */
  const fromInside = (request) => () => Promise.all([stepAway(room), ask(request, { room })]);
  if (isGame(item)) return confirm("resign", fromInside("resign"));
  if (kind === "line") return confirm("leave", fromInside("unline"));
  if (kind === "waiting" && !host) return confirm("leave", fromInside("leave"));
  const canClose = kind === "waiting" || (kind === "hosting" && !started);
  return canClose && confirm(opponent ? "withdraw" : "close", () => ask("close", { room }));
}

/**
 * @param {InboxItem} item
 * @param {(Named | null)[]} peopleShown
 * @param {() => void} redraw
 */
function ownEntry(item, peopleShown, redraw) {
  const { kind, room, tournament, title, from, rows, due } = item;
  const other = from ?? lookUp(item.opponent, redraw);
  const unnamed = kind === "hosting" ? t("mine.table") : kind !== "tournament" && t("mine.invitation");
  const subject = other
    ? phrase(kind === "hosting" ? "mine.table_with" : "mine.against", { name: showName(other, peopleShown) })
    : [!title && unnamed];
  const count = inbox.items.find((each) => each.kind === "chat" && each.room === room)?.unread;
  const time =
    (item.reason === "days" || (kind === "tournament" && due < Infinity)) && showSpan(due - performance.now());
  return entry(
    item.lesson
      ? [t("mine.lesson")]
      : [title && h("strong", {}, h("bdi", {}, localTitle(title)), other && " · "), ...subject],
    joinDetails(
      rows && showRows(rows),
      stageOf(item),
      time && t(room ? "stage.left" : "stage.starts_in", { time }),
      count && t("mine.unread", { count }),
    ),
    endButton(item),
    link(
      t(room && kind !== "hosting" ? "action.resume" : "action.open"),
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
    link(t("mine.answer"), `r/${room}`, "button primary"),
  );

/** @param {AbortSignal} signal */
export function ownLists(signal) {
  /** @type {(item: InboxItem, peopleShown: (Named | null)[]) => HTMLElement} */
  const drawEntry = (item, peopleShown) => ownEntry(item, peopleShown, show);
  const games = roomList(t("mine.games"), drawEntry);
  const tables = roomList(t("mine.tables"), drawEntry);
  const challenges = roomList(t("mine.challenges"), challengeEntry);
  function show() {
    games.show(inbox.items.filter((item) => stageOf(item) && item.kind !== "hosting"));
    tables.show(inbox.items.filter(({ kind }) => kind === "hosting"));
    challenges.show(inbox.items.filter(({ kind }) => kind === "challenge"));
  }
  watchInbox(signal, show);
  repeatEvery(signal, 30000, show);
  return [challenges.element, games.element, tables.element];
}
