// A room's headline: whose move it is, who has won, or what the room is waiting for.

import { showSpan } from "../language/formats.js";
import { sentences, t } from "../language/text.js";
import { self } from "../net/server.js";
import { endingOf } from "../room-logic.js";
import { isRunningOut } from "./inbox-words.js";
import { nameAmong, nameOf } from "./names.js";
import { showMissed, showMove, showResult } from "./words.js";

/**
 * @param {Players} players
 * @param {number | null | undefined} forfeiter
 */
const showRuling = (players, forfeiter) =>
  typeof forfeiter !== "number"
    ? t("result.finished_games_count")
    : t("result.gets_the_points", { name: nameOf(players, 1 - forfeiter) });

/**
 * @param {RoomSnapshot} room
 * @param {"match" | "series" | "first_game"} contest
 * @param {number | null | undefined} winner
 */
function showWinner({ state: { players, score }, seat }, contest, winner) {
  const figures = `${Math.max(...score)}–${Math.min(...score)}`;
  if (typeof winner !== "number") return t("result.match_drawn", { score: figures });
  return t(`result.${contest}.${winner === seat ? "you" : "other"}`, { name: nameOf(players, winner), score: figures });
}

/**
 * @param {RoomSnapshot} room
 * @param {Result} result
 * @returns {[string, string]}
 */
function ending(room, result) {
  const { state, seat } = room;
  const { players, match, missed } = state;
  const [outcome, usualWhy] = showResult(players, result, state.rules, seat);
  const miss = missed && showMissed(missed.reason, missed.seat === seat ? undefined : nameOf(players, missed.seat));
  const why = miss ? sentences(miss, result.winner === null && usualWhy) : usualWhy;
  /** @type {Record<ReturnType<typeof endingOf>, [string, string]>} */
  const headlines = {
    game_over: [state.lesson && result.winner === seat ? t("result.lesson_passed") : outcome, why],
    match_goes_on: [
      result.winner === null ? outcome : showWinner(room, "first_game", result.winner),
      sentences(why, t("result.second_game_soon")),
    ],
    match_over: [showWinner(room, "match", match?.winner), why],
    match_forfeited: [
      t("result.match_forfeited"),
      sentences(miss ?? t("result.no_show"), t("result.present_gets_both")),
    ],
    match_called_off: match?.ended_by_organiser
      ? [t("result.ended_by_organiser"), showRuling(players, match.forfeiter)]
      : [t("result.match_called_off"), sentences(miss, t("result.not_rated"))],
    series_goes_on: [outcome, sentences(why, t("result.next_game_soon"))],
    series_over: [showWinner(room, "series", state.series_winner), why],
  };
  return headlines[endingOf(state)];
}

/** @param {RoomSnapshot} room */
function awaiting({ state: { opponent, players }, seat, challenged }) {
  if (opponent === self.id) return t("headline.challenges_you", { name: nameOf(players, 0) });
  if (opponent && challenged) return t("headline.awaits_answer_from", { name: nameAmong(challenged, players) });
  if (opponent) return t("headline.awaits_answer");
  return seat === null ? t("headline.seat_free") : t("headline.awaits_opponent");
}

/**
 * A title and a detail.
 * @param {RoomSnapshot} room
 * @returns {[string, string]}
 */
export function headline(room) {
  const { state, seat } = room;
  if (state.result) return ending(room, state.result);
  const time = typeof state.due_in_ms === "number" && showSpan(state.due_in_ms);
  // A countdown takes the place of this reminder.
  const isCountingDown =
    state.deadline?.seat === seat && isRunningOut({ due: performance.now() + state.deadline.in_ms });
  const rule = !isCountingDown && t(`headline.start_${state.rules.last}`);
  if (state.turn === null) return [awaiting(room), sentences(rule, time && t("headline.open_for", { time }))];
  return [
    state.turn === seat ? t("headline.your_move") : t("headline.to_move", { name: nameOf(state.players, state.turn) }),
    sentences(
      state.last_move ? showMove(state.players, state.last_move) : rule,
      time && t("headline.due_in", { time }),
    ),
  ];
}
