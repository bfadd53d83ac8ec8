// The texts for a tournament's terms and progress.

import { joinDetails, nameAmong, plural, showClock, showRules, showTime } from "./words.js";

/** @param {TournamentSummary} tournament */
export function showFormat({ minutes, rounds, clock, no_clock: noClock, rules, board_size: size, ...terms }) {
  const fixed = rules ? showRules(rules) : "";
  return joinDetails(
    minutes ? `Arena, ${minutes} min` : `Swiss, ${plural(rounds ?? 0, "round", "rounds")}`,
    size ? `${size} random boards${fixed.replace(/^[\d-]+/, "")}` : fixed,
    noClock ? "no clock" : showClock(clock),
    terms.rated && "rated",
    terms.programs && "open to programs",
    terms.chat === false && "no chat",
  );
}

/**
 * The round or the time left.
 * @param {LiveStandings} standings
 * @param {number} [now]
 */
export function showStage({ status, round, rounds, wait, readAt, ...times }, now = performance.now()) {
  const { starts_in_ms: starts, ends_in_ms: ends } = times;
  if (status === "waiting")
    return typeof starts === "number" ? `Starts in ${showTime(readAt + starts - now)}` : "Not started";
  if (status !== "running") return "Finished";
  if (typeof ends === "number") return readAt + ends > now ? `${showTime(readAt + ends - now)} left` : "Last matches";
  return `Round ${wait?.round ?? round ?? 1} of ${rounds}`;
}

/**
 * What a running tournament is waiting for.
 * @param {LiveStandings} standings
 * @param {number} [now]
 */
export function showWait({ wait, matches, readAt }, now = performance.now()) {
  if (!wait) return matches ? `${plural(matches, "match is", "matches are")} being played.` : "";
  if (wait.reason === "server_full") return "The server is full, so no new match can start until it has room.";
  const left = typeof wait.in_ms === "number" && showTime(readAt + wait.in_ms - now);
  if (wait.reason === "break") return `The round starts in ${left}.`;
  const names = wait.players.slice(0, 6).map((each) => nameAmong(each, wait.players));
  if (wait.total > names.length) names.push(`${wait.total - names.length} more`);
  const whom = new Intl.ListFormat("en-GB").format(names);
  const then = wait.ends ? "Otherwise the tournament ends in" : "Otherwise the round starts in";
  const what = wait.reason === "busy" ? "finish another game" : "come back";
  return `Waiting for ${whom} to ${what}.${left ? ` ${then} ${left}.` : ""}`;
}

/**
 * A place, with "=" if it is shared.
 * @param {Placing} row
 */
export const showRank = ({ rank, shared_rank: shared }) => (shared ? `${shared}=` : `${rank}`);

/**
 * What an entrant is doing, in a word or two.
 * @param {Placing} row
 * @param {Standings["status"]} status
 */
export function showActivity({ room, away, withdrawn, pause, has_bye: hasBye }, status) {
  if (status === "finished") return "";
  if (room) return "playing";
  if (away && pause !== "chosen") return "away";
  if (withdrawn) return "paused";
  return hasBye ? "has a bye" : status === "waiting" ? "here" : "";
}

/**
 * How many have entered and, before the start, how many of them are connected.
 * @param {Standings} standings
 */
export function showEntered({ status, total, players }) {
  const here = players.filter(({ away }) => !away).length;
  return `${total} entered${status === "waiting" && total > 0 && players.length === total ? `, ${here} connected` : ""}`;
}
