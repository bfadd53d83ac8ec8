// Formats names, times, rules and results for display.

import { nameSuffix } from "../room-logic.js";
import { urlOf } from "../site.js";
import { h } from "./dom.js";

/** @param {string} code */
export const showCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

/** @type {(count: number, one: string, several: string) => string} */
export const plural = (count, one, several) => `${count} ${count === 1 ? one : several}`;

/** @param {Rules} rules */
export const showRules = ({ rows, last, max_take: cap }) =>
  `${rows.join("-")}, last match ${last}${cap ? `, up to ${cap} a move` : ""}`;

/**
 * Formats a time as m:ss. It is rounded up, so that a clock never shows 0:00 while time is left.
 * @param {number} milliseconds
 */
export function showTime(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} milliseconds */
export function showSpan(milliseconds) {
  const hours = Math.round(milliseconds / 3600000);
  if (hours >= 48 || hours === 24) return plural(Math.round(hours / 24), "day", "days");
  return hours >= 2 ? `${hours} h` : `${Math.max(0, Math.ceil(milliseconds / 60000))} min`;
}

/** @param {{initial_ms: number, increment_ms: number}} clock */
export const showClock = (clock) => `${showTime(clock.initial_ms)} + ${clock.increment_ms / 1000}`;

/** @param {...unknown} details Falsy ones are left out. */
export const joinDetails = (...details) => details.filter(Boolean).join(" · ");

/** @param {NonNullable<State["table"]>} record */
export const showRecord = ({ games, wins, streak }) =>
  games ? `The bot has won ${wins} of ${games}. Its streak: ${streak}.` : "";

/**
 * Describes a room's settings: its rules, its time limit and the length of its series.
 * @param {Pick<RoomSummary, "rules" | "clock" | "days_per_move" | "first_to">} room
 */
export const showTerms = ({ rules, clock, days_per_move: days, first_to: goal }) =>
  joinDetails(
    showRules(rules),
    clock && showClock(clock),
    days && `${showSpan(days * 86400000)} a move`,
    goal && `first to ${goal}`,
  );

/**
 * A player's name as an element. `bdi` stops a right-to-left name from reordering the text around it. Only the server's
 * own bots get the "bot" tag.
 * @param {Named | null | undefined} player
 * @param {(Named | null)[]} peopleShown The people on the same screen, so that equal names can be told apart.
 */
export function showName(player, peopleShown) {
  if (!player) return h("span", { class: "faint" }, "Free seat");
  if (player.bot) return h("span", {}, player.name.replace(/ bot$/, " "), h("span", { class: "tag" }, "bot"));
  return h("span", {}, h("bdi", {}, player.name), nameSuffix(player, peopleShown));
}

/**
 * Like `showName`, but links to the player's page if there is one. Bots and deleted players have none.
 * @param {Named | null | undefined} player
 * @param {(Named | null)[]} peopleShown
 */
export const linkName = (player, peopleShown) =>
  player?.id.startsWith("p")
    ? h("a", { href: urlOf(`p/${player.id}`) }, showName(player, peopleShown))
    : showName(player, peopleShown);

/**
 * A player's name as a string. U+2068 and U+2069 isolate its text direction, as `bdi` does in `showName`.
 * @param {Named | null | undefined} player
 * @param {(Named | null)[]} peopleShown
 */
export const nameAmong = (player, peopleShown) =>
  player ? `\u2068${player.name}\u2069${nameSuffix(player, peopleShown)}` : "Nobody";

/**
 * @param {Players} players
 * @param {number} seat
 */
export const nameOf = (players, seat) => nameAmong(players[seat], players);

/**
 * @param {Players} players
 * @param {(Named | null)[]} [peopleShown]
 */
export const versus = (players, peopleShown = players) => [
  showName(players[0], peopleShown),
  " v ",
  showName(players[1], peopleShown),
];

/** @param {number} epochMs */
export const showMoment = (epochMs) =>
  new Date(epochMs).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {number} since Milliseconds from the Unix epoch. */
export function showAge(since) {
  const minutes = Math.floor((Date.now() - since) / 60000);
  if (minutes < 1) return "just now";
  return `${showSpan(minutes * 60000)} ago`;
}

/**
 * A match's headline, for the player in `seat` or for a spectator.
 * @param {Players} players
 * @param {number | null} winner
 * @param {number[]} score
 * @param {number | null} seat
 * @param {string} [what]
 */
export function showMatch(players, winner, score, seat, what = "match") {
  const figures = `${Math.max(...score)}–${Math.min(...score)}`;
  if (winner === null) return `The match is drawn ${figures}`;
  return `${winner === seat ? "You win" : `${nameOf(players, winner)} wins`} the ${what} ${figures}`;
}

/** @param {NonNullable<MatchResult["unrated"]>} why */
export const showUnrated = (why) =>
  why === "program"
    ? "Not rated: people are not rated against programs."
    : "Not rated: the same two players are rated only three times a day.";

/** @param {MatchResult["ratings"][number] | undefined} change */
export const showRating = (change) => (change ? `${Math.round(change.before)} → ${Math.round(change.after)}` : "");

/**
 * @param {Players} players
 * @param {Move} move
 */
export const showMove = (players, { seat, row, take }) => `${nameOf(players, seat)} took ${take} from row ${row + 1}`;

/**
 * Why a game ended.
 * @param {NonNullable<State["missed"]>["reason"]} reason
 * @param {string} who The player who missed the deadline.
 */
export function showMissed(reason, who) {
  if (reason === "first_move") return `${who} did not make the first move in time.`;
  return `${who} ${reason === "others_wait" ? "took too long over a move while others were waiting" : "stayed away for too long"}.`;
}

/**
 * A headline and its reason, for the player in `seat` or for a spectator.
 * @param {Players} players
 * @param {Result} result
 * @param {Rules} rules
 * @param {number | null} seat
 * @returns {[string, string]}
 */
export function showResult(players, { winner, reason }, rules, seat) {
  if (winner === null) return ["The game was aborted", "Nobody wins."];
  /** @param {number} each */
  const who = (each) => (each === seat ? "You" : nameOf(players, each));
  /** @type {Partial<Record<Result["reason"], string>>} */
  const reasons = { resigned: "resigned", timeout: "ran out of time", abandoned: "left the game" };
  const why = reasons[reason];
  const subject = why || rules.last === "loses" ? 1 - winner : winner;
  return [`${who(winner)} ${winner === seat ? "win" : "wins"}`, `${who(subject)} ${why ?? "took the last match"}.`];
}
