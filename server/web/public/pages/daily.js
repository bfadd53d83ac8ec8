// The board of the day.

import { openRoom } from "../net/elsewhere.js";
import { askWithRetry } from "../net/server.js";
import { Board } from "../widgets/board.js";
import { dailyResult } from "../widgets/daily-result.js";
import { button, guarded, h, link, showPage } from "../widgets/dom.js";
import { plural, showSpan } from "../widgets/words.js";

/** @param {Rules} rules */
function explainRules({ last, max_take: cap }) {
  const move = `Take ${cap ? `up to ${cap}` : "any number of"} matches from one row.`;
  return [
    h(cap ? "strong" : "span", {}, move),
    " ",
    h(last === "wins" ? "strong" : "span", {}, `Whoever takes the last one ${last}.`),
  ];
}

/** @type {Page} */
export async function dailyPage(view, signal) {
  let nextBoard = 0;
  const show = async () => {
    const daily = await askWithRetry(signal, "daily", {});
    const { date, rules, you, next_in_ms: left } = daily;
    const start = () => openRoom(signal, "create", { daily: true });
    const play = you.room
      ? link("Go on with your try", `r/${you.room}`, "button primary")
      : button(you.tried ? "Try again" : "Play", start, { class: !you.tried && "primary" });
    const streak = you.streak > 0 ? ` Yours is ${plural(you.streak, "day", "days")}.` : "";
    const isOver = you.tried && !you.room;
    showPage(
      view,
      "The board of the day",
      h("p", {}, "You move first against the perfect bot, and there is a way to win. ", ...explainRules(rules)),
      new Board(rules).element,
      h("p", { class: "row controls stepping" }, play),
      isOver
        ? dailyResult(daily)
        : h("p", {}, `Only your first try counts for your streak, and only without hints.${streak}`),
      h("p", { class: "faint" }, `This is the board of ${date}. The next comes in ${showSpan(left)}.`),
    );
    clearTimeout(nextBoard);
    if (!signal.aborted) nextBoard = setTimeout(showAgain, left + 1000);
  };
  const showAgain = guarded(show);
  // A phone's timers stop while it sleeps, and it may wake on another day.
  document.addEventListener("visibilitychange", () => document.hidden || showAgain(), { signal });
  signal.addEventListener("abort", () => clearTimeout(nextBoard));
  await show();
}
