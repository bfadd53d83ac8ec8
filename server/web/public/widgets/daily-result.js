// How the player and everybody else have done on the board of the day.

import { h } from "./dom.js";
import { publicLink, shareable } from "./invitation.js";
import { plural } from "./words.js";

/** @param {Daily} daily */
function showOthers({ players, solved }) {
  if (players === 0) return "Nobody has tried it yet.";
  const share = Math.round((100 * solved) / players);
  return `${share}% solved it at the first try: ${solved} of ${plural(players, "player", "players")}.`;
}

/**
 * For a player whose first try is over. The text to paste names no move, and not even the board.
 * @param {Daily} daily
 */
export function dailyResult(daily) {
  const { solved, streak } = daily.you;
  const outcome = solved
    ? `solved at the first try. Streak: ${plural(streak, "day", "days")}.`
    : "the bot got me today.";
  const own = solved
    ? `You solved it at the first try. Your streak: ${plural(streak, "day", "days")}.`
    : "You did not solve it unaided at the first try. Later tries are for practice.";
  return h(
    "div",
    { class: "panel" },
    h("p", {}, h("strong", {}, own), " ", showOthers(daily)),
    shareable("Your result, with no spoilers", `Marienbad ${daily.date}: ${outcome} ${publicLink("daily")}`),
  );
}
