// A tournament's standings, its podium, and the texts for its format and progress.

import { self } from "../net/server.js";
import { h } from "./dom.js";
import { joinDetails, plural, showClock, showName, showTime } from "./words.js";

/** @param {TournamentSummary} tournament */
export function showFormat({ minutes, rounds, clock, rated, programs }) {
  const system = minutes ? `Arena, ${minutes} min` : `Swiss, ${rounds} rounds`;
  return joinDetails(system, showClock(clock), rated && "rated", programs && "open to programs");
}

/**
 * @param {Standings} standings
 * @param {number} elapsed Milliseconds since the standings arrived.
 */
export function showStage({ status, round, rounds, starts_in_ms: starts, ends_in_ms: ends }, elapsed) {
  if (status === "waiting")
    return typeof starts === "number" ? `Starts in ${showTime(starts - elapsed)}` : "Not started";
  if (status !== "running") return "Finished";
  if (typeof ends === "number") return ends > elapsed ? `${showTime(ends - elapsed)} left` : "Last matches";
  return `Round ${round ?? 1} of ${rounds}`;
}

/** @param {Placing[]} players */
export function podium(players) {
  const places = players.slice(0, 3).map((each) => {
    const step = h("span", {}, h("b", {}, String(each.rank)), plural(each.points, "point", "points"));
    return h("li", {}, h("strong", {}, showName(each, players)), step);
  });
  return h("ol", { class: "podium", "aria-label": "Podium" }, ...places);
}

/**
 * @param {Placing[]} rows
 * @param {boolean} running
 * @param {(row: Placing) => import("./dom.js").Child} [action] Makes a button for a row.
 */
export function standingsTable(rows, running, action) {
  const heads = [["#", "Rank"], ["Player"], ["Points"], ["Played"], ["Opp.", "Opponents' points"]].map(
    ([text, label]) => h("th", { scope: "col", "aria-label": label ?? false, title: label ?? false }, text),
  );
  const tableRows = rows.map((row) => {
    const note = row.room ? "playing" : running && row.withdrawn && "paused";
    const name = [showName(row, rows), note && h("small", {}, ` ${note}`), action?.(row)];
    const played = `${row.played}${row.byes ? " + bye" : ""}`;
    const cells = [[`${row.rank}`], name, [`${row.points}`], [played], [`${row.opponents_points}`]];
    return h("tr", { "aria-current": row.id === self.id && "true" }, ...cells.map((cell) => h("td", {}, ...cell)));
  });
  return h("table", { class: "standings" }, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...tableRows));
}
