// A tournament's standings and its podium.

import { self } from "../net/server.js";
import { h } from "./dom.js";
import { showActivity, showRank } from "./tournament-words.js";
import { plural, showName } from "./words.js";

/**
 * Whether anybody has a result yet. Until then the order of the entrants means nothing.
 * @param {Placing[]} players
 */
export const isScored = (players) => players.some(({ points, played }) => points + played > 0);

/** @param {Placing[]} players */
export function podium(players) {
  const placeOf = (/** @type {Placing} */ row) => row.shared_rank ?? row.rank;
  // If more players share a place than the podium has steps for, one step stands for all of them.
  const places = players.slice(0, 3).flatMap((each) => {
    const sharing = players.filter((row) => placeOf(row) === placeOf(each)).length;
    const isCrowded = placeOf(each) + sharing > 4;
    if (each.points + each.played === 0 || (isCrowded && each.rank !== placeOf(each))) return [];
    const step = h("span", {}, h("b", {}, showRank(each)), plural(each.points, "point", "points"));
    const name = h("strong", {}, isCrowded ? `${sharing} players` : showName(each, players));
    return [h("li", { "data-place": placeOf(each) }, name, step)];
  });
  return Boolean(players[0]?.points) && h("ol", { class: "podium", "aria-label": "Podium" }, ...places);
}

/**
 * A function that formats the time used, exactly enough to tell apart the players whom only their time separates.
 * Undefined if time decides no place.
 * @param {Placing[]} rows
 */
function timeFormat(rows) {
  const ties = rows.flatMap((row, index) => {
    const above = rows[index - 1];
    const isTied = above?.points === row.points && above.opponents_points === row.opponents_points;
    return isTied && above.time_used_ms !== row.time_used_ms ? [[above.time_used_ms, row.time_used_ms]] : [];
  });
  /** @type {(time: number, decimals: number) => string} */
  const format = (time, decimals) => {
    const seconds = ((time % 60000) / 1000).toFixed(3).padStart(6, "0");
    return `${Math.floor(time / 60000)}:${seconds.slice(0, decimals ? 3 + decimals : 2)}`;
  };
  const separates = (/** @type {number} */ decimals) =>
    ties.every(([one = 0, another = 0]) => format(one, decimals) !== format(another, decimals));
  const decimals = [0, 1, 2].find(separates) ?? 3;
  return ties.length > 0 ? (/** @type {Placing} */ row) => format(row.time_used_ms, decimals) : undefined;
}

/** @param {Placing} row */
const showPlayed = ({ played, byes }) => `${played}${byes ? ` + ${byes > 1 ? `${byes} byes` : "bye"}` : ""}`;

/**
 * @param {Standings} standings
 * @param {Placing[]} rows The rows to show.
 * @param {(name: HTMLElement, row: Placing) => HTMLElement} [wrapName]
 */
export function standingsTable({ status, players }, rows, wrapName = (name) => name) {
  const showUsed = timeFormat(players);
  const hasScores = isScored(players);
  /** @param {Placing} row */
  const nameCell = (row) => {
    const activity = showActivity(row, status);
    const note = activity && h("small", { class: activity }, activity);
    return h("span", { class: "entrant" }, wrapName(showName(row, players), row), " ", note);
  };
  /** @type {[string, ((row: Placing) => Node | string) | false | undefined][]} */
  const all = [
    ["#", hasScores && showRank],
    ["Player", nameCell],
    ["Points", hasScores && ((row) => `${row.points}`)],
    ["Opponents' points", hasScores && ((row) => `${row.opponents_points}`)],
    ["Time used", showUsed],
    ["Played", hasScores && showPlayed],
    ["Mistakes", hasScores && ((row) => `${row.mistakes ?? 0}`)],
  ];
  const columns = all.flatMap(([title, cell]) =>
    cell ? [{ title, cell, class: title.toLowerCase().split(/\W/)[0] || "rank" }] : [],
  );
  const heads = columns.map(({ title, class: look }) =>
    h("th", { scope: "col", class: look, "aria-label": title === "#" && "Place" }, title),
  );
  const lines = rows.map((row) =>
    h(
      "tr",
      { "aria-current": row.id === self.id && "true" },
      ...columns.map(({ cell, class: look }) => h("td", { class: look }, cell(row))),
    ),
  );
  return h("table", { class: "standings" }, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...lines));
}

export const standingsKey =
  "A game won is 1 point, and a bye is 2. Of players with equal points, the one whose opponents have more points is higher, " +
  "and then the one who used less time. A mistake is a move that turned a won position into a lost one.";
