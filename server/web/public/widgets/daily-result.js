// How the player and everybody else have done on the board of the day.

import { showPercent } from "../language/formats.js";
import { sentences, t } from "../language/text.js";
import { h } from "./dom.js";
import { publicLink, shareable } from "./invitation.js";

/** @param {Daily} daily */
function showOthers({ players, solved }) {
  if (players === 0) return t("daily.nobody_tried");
  const values = { share: showPercent(solved / players), solved, count: players };
  return t("daily.others", values);
}

/**
 * For a player whose first try is over. The text to paste names no move, and not even the board.
 * @param {Daily} daily
 */
export function dailyResult(daily) {
  const { solved, streak: count } = daily.you;
  const outcome = solved ? "daily.share_solved" : "daily.share_failed";
  const own = solved ? sentences(t("daily.solved"), t("daily.streak", { count })) : t("daily.failed");
  return h(
    "div",
    { class: "panel" },
    h("p", {}, h("strong", {}, own), " ", showOthers(daily)),
    shareable(t("daily.share"), `${t(outcome, { date: daily.date, count })} ${publicLink("daily")}`),
  );
}
