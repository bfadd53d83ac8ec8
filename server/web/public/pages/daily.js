// The board of the day.

import { showDate, showSpan } from "../language/formats.js";
import { sentences, t } from "../language/text.js";
import { openRoom } from "../net/elsewhere.js";
import { askWithRetry } from "../net/server.js";
import { Board } from "../widgets/board.js";
import { dailyResult } from "../widgets/daily-result.js";
import { button, guarded, h, link, showPage } from "../widgets/dom.js";

/** @param {Rules} rules */
function explainRules({ last, max_take: cap }) {
  const move = cap ? t("rules.take_up_to", { count: cap }) : t("rules.take_any");
  return [
    h(cap ? "strong" : "span", {}, move),
    " ",
    h(last === "wins" ? "strong" : "span", {}, t(`rules.last_${last}`)),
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
      ? link(t("daily.resume"), `r/${you.room}`, "button primary")
      : button(t(you.tried ? "action.try_again" : "daily.play"), start, { class: !you.tried && "primary" });
    const streak = you.streak > 0 && t("daily.streak", { count: you.streak });
    const isOver = you.tried && !you.room;
    showPage(
      view,
      t("daily.title"),
      h("p", {}, t("daily.about"), " ", ...explainRules(rules)),
      new Board(rules).element,
      h("p", { class: "row controls stepping" }, play),
      isOver ? dailyResult(daily) : h("p", {}, sentences(t("daily.first_try"), streak)),
      h("p", { class: "faint" }, t("daily.date", { date: showDate(date), time: showSpan(left) })),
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
