// A room's headline: whose move it is, who has won, or what the room is waiting for.

import { self } from "../net/server.js";
import { endingOf } from "../room-logic.js";
import { nameAmong, nameOf, showMatch, showMissed, showMove, showResult, showSpan, showTerms } from "./words.js";

/**
 * @param {Players} players
 * @param {number | null | undefined} forfeiter
 */
const showRuling = (players, forfeiter) =>
  typeof forfeiter !== "number"
    ? "Only the games that were finished count."
    : `${nameOf(players, 1 - forfeiter)} gets the points of the unfinished games.`;

/**
 * @param {RoomSnapshot} room
 * @param {Result} result
 * @returns {[string, string]}
 */
function ending({ state, seat }, result) {
  const { players, score, match, missed, series_winner: seriesWinner } = state;
  const [outcome, usualWhy] = showResult(players, result, state.rules, seat);
  const miss = missed && showMissed(missed.reason, missed.seat === seat ? "You" : nameOf(players, missed.seat));
  const why = miss ? `${miss}${result.winner === null ? " Nobody wins." : ""}` : usualWhy;
  /** @type {Record<ReturnType<typeof endingOf>, [string, string]>} */
  const headlines = {
    game_over: [state.lesson && result.winner === seat ? "Lesson passed" : outcome, why],
    match_goes_on: [`${outcome} the first game`, `${why} The second starts in a moment.`],
    match_over: [showMatch(players, match?.winner ?? null, score, seat), why],
    match_forfeited: [
      "The match is forfeited",
      `${miss ?? "Somebody did not come."} Whoever was there to play gets both points.`,
    ],
    match_called_off: match?.ended_by_organiser
      ? ["The organiser has ended the match", showRuling(players, match.forfeiter)]
      : ["The match is called off", `${miss ?? ""} It is not rated.`.trim()],
    series_goes_on: [outcome, `${why} The next game starts in a moment, if both players are here.`],
    series_over: [showMatch(players, seriesWinner ?? null, score, seat, "series"), why],
  };
  return headlines[endingOf(state)];
}

/** @param {RoomSnapshot} room */
function awaiting({ state: { opponent, players }, seat, challenged }) {
  if (opponent === self.id) return `${nameOf(players, 0)} challenges you`;
  if (opponent) return `Waiting for an answer${challenged ? ` from ${nameAmong(challenged, players)}` : ""}`;
  return seat === null ? "A seat is free" : "Waiting for an opponent";
}

/**
 * A title and a detail.
 * @param {RoomSnapshot} room
 * @returns {[string, string]}
 */
export function headline(room) {
  const { state, seat } = room;
  if (state.result) return ending(room, state.result);
  const left = typeof state.due_in_ms === "number" ? showSpan(state.due_in_ms) : "";
  if (state.turn === null) return [awaiting(room), showTerms(state) + (left && `. Open for ${left}.`)];
  const start = `Take from one row. The last match ${state.rules.last}.`;
  const detail = state.last_move ? `${showMove(state.players, state.last_move)}.` : start;
  return [
    state.turn === seat ? "Your move" : `${nameOf(state.players, state.turn)} to move`,
    detail + (left && ` Due in ${left}.`),
  ];
}
