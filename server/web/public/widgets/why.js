// Explains a mistake, for someone who has asked. The terminal client has the same sentences in screen/why_text.cpp.

import { hasText, sentences, t } from "../language/text.js";
import { h, link } from "./dom.js";

/**
 * @param {Rules} rules
 * @param {Mistake["why"]} why Its `rule` is the id of the lesson that says more.
 */
function reasonFor({ max_take: cap }, { rule, rows }) {
  const left = rows.filter(Boolean);
  if (left.length === 0) return t("mistake.takes_last");
  const leaves = t("mistake.leaves", { rows: left.join("-") });
  const key = `why.${rule}`;
  const reason = hasText(key) && t(key);
  if (!cap || Math.max(...left) <= cap) return sentences(leaves, reason);
  const remainders = left.map((size) => size % (cap + 1)).filter(Boolean);
  const values = { count: cap + 1, rows: remainders.join("-") };
  return remainders.length > 0
    ? sentences(leaves, t("mistake.plays_like", values), reason)
    : sentences(leaves, t("mistake.last_is_yours", values));
}

/**
 * The better move, why it wins, and a link to the lesson.
 * @param {Rules} rules
 * @param {Pick<Mistake, "better" | "why">} mistake
 */
export const explainMistake = (rules, { better, why }) =>
  h(
    "small",
    { class: "mistake" },
    h("b", {}, t("mistake.better", { count: better.take, row: better.row + 1 })),
    ` ${reasonFor(rules, why)} `,
    link(t("mistake.see_lesson"), `#learn/${encodeURIComponent(why.rule)}`, ""),
  );
