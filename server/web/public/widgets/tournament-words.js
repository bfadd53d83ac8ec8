// The texts for a tournament's terms and progress.

import { showList, showTime, showUnits } from "../language/formats.js";
import { joinDetails, sentences, t } from "../language/text.js";
import { nameAmong } from "./names.js";
import { showClock, showRules } from "./words.js";

/** @param {{minutes?: number | null, rounds?: number | null}} length */
export const showSystem = ({ minutes, rounds }) =>
  minutes
    ? t("tournament.arena", { time: showUnits(minutes, "minute", "long") })
    : t("tournament.swiss", { count: rounds ?? 0 });

/** @param {TournamentSummary} tournament */
export function showFormat({ clock, no_clock: noClock, rules, board_size: size, ...terms }) {
  const board = size ? t(`tournament.boards_${size}`) : undefined;
  return joinDetails(
    showSystem(terms),
    rules ? showRules(rules, board) : board,
    noClock ? t("terms.no_clock") : showClock(clock),
    terms.rated && t("terms.rated"),
    terms.programs && t("terms.programs"),
    terms.chat === false && t("terms.no_chat"),
  );
}

/**
 * The round or the time left.
 * @param {LiveStandings} standings
 * @param {number} [now]
 */
export function showStage({ status, round, rounds, wait, readAt, ...times }, now = performance.now()) {
  const { starts_in_ms: starts, ends_in_ms: ends } = times;
  if (status === "waiting" && typeof starts === "number")
    return t("stage.starts_in", { time: showTime(readAt + starts - now) });
  if (status !== "running") return t(`stage.${status}`);
  if (typeof ends === "number")
    return readAt + ends > now ? t("stage.left", { time: showTime(readAt + ends - now) }) : t("stage.last_matches");
  return t("stage.round", { round: wait?.round ?? round ?? 1, rounds: rounds ?? 0 });
}

/**
 * What a running tournament is waiting for.
 * @param {LiveStandings} standings
 * @param {number} [now]
 */
export function showWait({ wait, matches, readAt }, now = performance.now()) {
  if (!wait) return matches ? t("wait.matches", { count: matches }) : "";
  if (wait.reason === "server_full") return t("wait.server_full");
  const time = typeof wait.in_ms === "number" ? showTime(readAt + wait.in_ms - now) : "";
  if (wait.reason === "break") return t("wait.break", { time });
  const names = wait.players.slice(0, 6).map((each) => nameAmong(each, wait.players));
  if (wait.total > names.length) names.push(t("wait.others", { count: wait.total - names.length }));
  return sentences(
    t(wait.reason === "busy" ? "wait.busy" : "wait.away", { names: showList(names), count: wait.total }),
    time && t(wait.ends ? "wait.else_ends" : "wait.else_starts", { time }),
  );
}

/**
 * A place, with "=" if it is shared.
 * @param {Placing} row
 */
export const showRank = ({ rank, shared_rank: shared }) => (shared ? `${shared}=` : `${rank}`);

/** @param {number} count */
export const showPoints = (count) => t("standings.points_count", { count });

/**
 * What an entrant is doing. Undefined if there is nothing to say.
 * @param {Placing} row
 * @param {Standings["status"]} status
 */
export function activityOf({ room, away, withdrawn, pause, has_bye: hasBye }, status) {
  if (status === "finished") return undefined;
  if (room) return "playing";
  if (away && pause !== "chosen") return "away";
  if (withdrawn) return "paused";
  return hasBye ? "bye" : status === "waiting" ? "here" : undefined;
}

/**
 * How many have entered and, before the start, how many of them are connected.
 * @param {Standings} standings
 */
export function showEntered({ status, total, players }) {
  const isCounted = status === "waiting" && total > 0 && players.length === total;
  const here = players.filter(({ away }) => !away).length;
  return t(isCounted ? "tournament.entered_and_here" : "tournament.entered", { count: total, here });
}
