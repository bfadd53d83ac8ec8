// Explains a mistake, for someone who has asked. The terminal client has the same sentences in screen/why_text.cpp.

import { h, link } from "./dom.js";

/** @type {Record<string, string>} By the id of the lesson that says more. */
const reasons = {
  "two-two": "From two rows of two, you have a winning answer to every move.",
  "equal-rows": "With two equal rows, you can copy each move in the other row until near the end.",
  "one-one": "With an odd number of single matches left, the opponent has to take the last.",
  "two-pairs": "With the rows in equal pairs, you can answer each move in that row's twin.",
  "one-two-three": "Whatever is taken from 1-2-3, you can leave 2-2, or single matches that fall your way.",
  "one-four-five":
    "Whatever is taken from 1-4-5, you can leave 1-2-3, two equal rows, or single matches that fall your way.",
  marienbad: "Whatever is taken from 1-3-5-7, you can leave another safe position, such as two pairs.",
  binary: "If you split each row into different powers of two, there is an even number of each.",
};

/**
 * @param {Rules} rules
 * @param {Mistake["why"]} why
 */
function reasonFor({ max_take: cap }, { rule, rows }) {
  const left = rows.filter(Boolean);
  if (left.length === 0) return "That takes the last match.";
  const leaves = `That leaves ${left.join("-")}.`;
  if (!cap || Math.max(...left) <= cap) return `${leaves} ${reasons[rule] ?? ""}`;
  const remainders = left.map((size) => size % (cap + 1)).filter(Boolean);
  const rounds = `A move and your answer can always take ${cap + 1} from a row together`;
  return remainders.length > 0
    ? `${leaves} ${rounds}, so that plays like ${remainders.join("-")}. ${reasons[rule] ?? ""}`
    : `${leaves} ${rounds}, so the last match is yours.`;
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
    h("b", {}, `A mistake: taking ${better.take} from row ${better.row + 1} would have won.`),
    ` ${reasonFor(rules, why)} `,
    link("See the lesson", `#learn/${encodeURIComponent(why.rule)}`, ""),
  );
