// A tournament's standings and its podium.

import { t } from "../language/text.js";
import { self } from "../net/server.js";
import { h } from "./dom.js";
import { showName } from "./names.js";
import { activityOf, showPoints, showRank } from "./tournament-words.js";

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
    const step = h("span", {}, h("b", {}, showRank(each)), showPoints(each.points));
    const name = h("strong", {}, isCrowded ? t("standings.sharing", { count: sharing }) : showName(each, players));
    return [h("li", { "data-place": placeOf(each) }, name, step)];
  });
  return Boolean(players[0]?.points) && h("ol", { class: "podium", "aria-label": t("standings.podium") }, ...places);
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
const showPlayed = ({ played, byes }) => (byes ? t("standings.with_byes", { played, count: byes }) : `${played}`);

/**
 * @param {Placing} row
 * @param {Standings["status"]} status
 */
export function activityNote(row, status) {
  const activity = activityOf(row, status);
  return activity && h("small", { class: activity }, t(`activity.${activity}`));
}

/**
 * @param {Standings} standings
 * @param {Placing[]} rows The rows to show.
 * @param {(name: HTMLElement, row: Placing) => HTMLElement} [wrapName]
 */
export function standingsTable({ status, players }, rows, wrapName = (name) => name) {
  const showUsed = timeFormat(players);
  const hasScores = isScored(players);
  /** @param {Placing} row */
  const nameCell = (row) =>
    h("span", { class: "entrant" }, wrapName(showName(row, players), row), " ", activityNote(row, status));
  /** @type {[look: string, title: string, cell: ((row: Placing) => Node | string) | false | undefined][]} */
  const all = [
    ["rank", "#", hasScores && showRank],
    ["player", t("player.title"), nameCell],
    ["points", t("standings.points"), hasScores && ((row) => `${row.points}`)],
    ["opponents", t("standings.opponents"), hasScores && ((row) => `${row.opponents_points}`)],
    ["time", t("standings.time"), showUsed],
    ["played", t("standings.played"), hasScores && showPlayed],
    ["mistakes", t("standings.mistakes"), hasScores && ((row) => `${row.mistakes ?? 0}`)],
  ];
  const columns = all.flatMap(([look, title, cell]) => (cell ? [{ title, cell, class: look }] : []));
  const heads = columns.map(({ title, class: look }) =>
    h("th", { scope: "col", class: look, "aria-label": look === "rank" && t("standings.place") }, title),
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
