// A room's headline: whose move it is, who has won, or what the room is waiting for.

import { self } from "../net/server.js";
import { endingOf } from "../room-logic.js";
import { nameOf, showMatch, showMove, showResult, showSpan, showTerms } from "./words.js";

/**
 * @param {RoomSnapshot} room
 * @param {Result} result
 * @returns {[string, string]}
 */
function ending({ state, seat }, result) {
  const [outcome, why] = showResult(state.players, result, state.rules, seat);
  const { players, score, match, series_winner: seriesWinner } = state;
  /** @type {Record<ReturnType<typeof endingOf>, [string, string]>} */
  const headlines = {
    game_over: [outcome, why],
    match_goes_on: [`${outcome} the first game`, `${why} The second starts in a moment.`],
    match_over: [showMatch(players, match?.winner ?? null, score, seat), why],
    match_forfeited: ["The match is forfeited", "Somebody did not come. Whoever did gets both points."],
    match_called_off: ["The match is called off", "It is not rated."],
    series_goes_on: [outcome, `${why} The next game starts in a moment, if both players are here.`],
    series_over: [showMatch(players, seriesWinner ?? null, score, seat, "series"), why],
  };
  return headlines[endingOf(state)];
}

/** @param {RoomSnapshot} room */
function awaiting({ state: { opponent, players }, seat }) {
  if (opponent) return opponent === self.id ? `${nameOf(players, 0)} challenges you` : "Waiting for an answer";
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
