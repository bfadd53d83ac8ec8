// Describes rules, moves and results.

import { showUnits } from "../language/formats.js";
import { joinDetails, t } from "../language/text.js";
import { nameOf } from "./names.js";

/** @param {string} code */
export const showCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

/** @param {number[]} rows */
export const showRows = (rows) =>
  new Set(rows).size === 1 && rows.length > 5 ? `${rows.length} × ${rows[0]}` : rows.join("-");

/**
 * @param {Rules} rules
 * @param {string} [board] Describes the rows.
 */
export const showRules = ({ rows, last, max_take: cap }, board = showRows(rows)) =>
  joinDetails(board, t(`terms.last_${last}`), cap && t("terms.cap", { count: cap }));

/** @param {{initial_ms: number, increment_ms: number}} clock */
export function showClock({ initial_ms: initial, increment_ms: increment }) {
  const time = initial % 60000 === 0 ? showUnits(initial / 60000, "minute") : showUnits(initial / 1000, "second");
  return increment ? t("terms.clock", { time, added: showUnits(increment / 1000, "second") }) : time;
}

/** @param {number} days */
export const showDays = (days) => t("terms.days", { time: showUnits(days, "day") });

/** @param {number} count */
export const showGoal = (count) => t("terms.first_to", { count });

/** @param {NonNullable<State["table"]>} record */
export const showRecord = ({ games, wins, streak }) => (games ? t("table.record", { wins, games, streak }) : "");

/**
 * Describes a room's settings: its rules, its time limit and the length of its series.
 * @param {Pick<RoomSummary, "rules" | "clock" | "days_per_move" | "first_to">} room
 */
export const showTerms = ({ rules, clock, days_per_move: days, first_to: goal }) =>
  joinDetails(showRules(rules), clock && showClock(clock), days && showDays(days), goal && showGoal(goal));

/** @param {MatchResult["ratings"][number] | undefined} change */
export const showRating = (change) => (change ? `${Math.round(change.before)} → ${Math.round(change.after)}` : "");

/**
 * @param {Players} players
 * @param {Move} move
 */
export const showMove = (players, { seat, row, take }) =>
  t("move.played", { name: nameOf(players, seat), count: take, row: row + 1 });

/**
 * Why a game ended.
 * @param {NonNullable<State["missed"]>["reason"]} reason
 * @param {string} [name] The player who missed the deadline, unless that is the user.
 */
export function showMissed(reason, name) {
  const cause = reason === "first_move" || reason === "others_wait" ? reason : "absent";
  return name ? t(`missed.${cause}.other`, { name }) : t(`missed.${cause}.you`);
}

/**
 * How a game was decided.
 * @param {Exclude<Result["reason"], "aborted">} reason
 * @param {string} [name] Who resigned, ran out of time, left or took the last stick, unless that is the user.
 */
export const showCause = (reason, name) => (name ? t(`cause.${reason}.other`, { name }) : t(`cause.${reason}.you`));

/**
 * A headline and its reason, for the player in `seat` or for a spectator.
 * @param {Players} players
 * @param {Result} result
 * @param {Rules} rules
 * @param {number | null} seat
 * @returns {[string, string]}
 */
export function showResult(players, { winner, reason }, rules, seat) {
  if (winner === null || reason === "aborted") return [t("result.aborted"), t("result.nobody_wins")];
  const subject = reason === "last_item" && rules.last === "wins" ? winner : 1 - winner;
  return [
    winner === seat ? t("result.you_win") : t("result.wins", { name: nameOf(players, winner) }),
    showCause(reason, subject === seat ? undefined : nameOf(players, subject)),
  ];
}
