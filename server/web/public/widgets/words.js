// How things are put into words.

import { h } from "./dom.js";

/** @param {string} code */
export const showCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

/** @param {number} count */
export const matches = (count) => `${count} ${count === 1 ? "match" : "matches"}`;

/** @param {Rules} rules */
export const showRules = ({ rows, last, max_take: cap }) =>
  `${rows.join("-")}, last match ${last}${cap ? `, up to ${cap} a move` : ""}`;

/**
 * Rounded up, so that nobody reads 0:00 with time left.
 * @param {number} milliseconds
 */
export function showTime(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A name, kept apart from the direction of the text round it. Only a real bot has the tag.
 * @param {{name: string, bot?: string | null} | null | undefined} player
 */
export function showName(player) {
  if (!player) return h("span", { class: "faint" }, "Free seat");
  const name = h("bdi", {}, player.name);
  if (player.bot) return h("span", {}, player.name.replace(/ bot$/, " "), h("span", { class: "tag" }, "bot"));
  return /bot/i.test(player.name) ? h("span", {}, name, " (person)") : name;
}

/**
 * A name for a sentence.
 * @param {Players} players
 * @param {number} seat
 */
export function nameOf(players, seat) {
  const player = players[seat];
  if (!player) return "Nobody";
  return `\u2068${player.name}\u2069${!player.bot && /bot/i.test(player.name) ? " (person)" : ""}`;
}

/** @param {Players} players */
export const versus = (players) => [showName(players[0]), " v ", showName(players[1])];

/**
 * @param {Players} players
 * @param {Move} move
 */
export const showMove = (players, { seat, row, take }) => `${nameOf(players, seat)} took ${take} from row ${row + 1}`;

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
  const why = { resigned: "resigned", timeout: "ran out of time", abandoned: "left the game" }[reason];
  const subject = why || rules.last === "loses" ? 1 - winner : winner;
  return [`${who(winner)} ${winner === seat ? "win" : "wins"}`, `${who(subject)} ${why ?? "took the last match"}.`];
}
