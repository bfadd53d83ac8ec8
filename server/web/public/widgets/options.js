// The form for a new room's options.

import { t } from "../language/text.js";
import { tab } from "../site.js";
import { flexRow, h } from "./dom.js";
import { showClock, showDays, showGoal } from "./words.js";

/**
 * @param {string} label
 * @param {[value: string | number, text: string][]} choices
 * @param {string | number} [chosen] The value to start with, if that is not the first.
 */
export function menu(label, choices, chosen) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", {}, ...options);
  return { select, element: h("label", {}, label, select) };
}

/** @param {string} label */
export function checkbox(label) {
  const input = h("input", { type: "checkbox" });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * A choice for a menu of clocks.
 * @param {number} seconds
 * @param {number} added
 * @returns {[string, string]}
 */
export const clockChoice = (seconds, added) => [
  `${seconds}+${added}`,
  showClock({ initial_ms: seconds * 1000, increment_ms: added * 1000 }),
];

/** @typedef {"room" | "challenge" | "table"} Purpose */

/**
 * Puts a form in a collapsed section, whose label says when the values differ from the defaults. The values are
 * remembered for as long as the tab is open.
 * @param {HTMLElement} form
 * @param {Purpose} purpose
 */
function folded(form, purpose) {
  const key = `options/${purpose}`;
  const subject = purpose === "table" ? "table" : "room";
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  const values = () => JSON.stringify(fields.map(({ value, checked }) => [value, checked]));
  const usual = values();
  const summary = h("summary");
  const keep = () => {
    tab.set(key, values());
    summary.textContent = t(values() === usual ? `options.${subject}` : `options.${subject}_changed`);
  };
  /** @type {[string, boolean][]} */
  const kept = JSON.parse(tab.get(key) ?? "[]");
  if (kept.length === fields.length)
    fields.forEach((each, at) => ([each.value, each.checked] = kept[at] ?? ["", false]));
  form.addEventListener("input", keep);
  keep();
  return h("details", {}, summary, form);
}

/** The fields for a game's rules. */
export function ruleFields() {
  const rows = h("input", { value: "1, 3, 5, 7" });
  const last = menu(t("options.last"), [
    ["loses", t("options.loses")],
    ["wins", t("options.wins")],
  ]);
  const cap = h("input", { type: "number", min: 1, max: 99, placeholder: t("options.any") });
  return {
    elements: {
      rows: h("label", {}, t("options.rows"), rows),
      last: last.element,
      cap: h("label", {}, t("options.cap"), cap),
    },
    /** @param {Rules} rules */
    set(rules) {
      [rows.value, last.select.value, cap.value] = [rules.rows.join(", "), rules.last, String(rules.max_take ?? "")];
    },
    /**
     * Throws an error for the user if a field is not valid.
     * @param {boolean} [withRows]
     * @returns {NonNullable<Requests["create"]["rules"]>}
     */
    read(withRows = true) {
      // A Japanese keyboard types wide digits, and has commas and dashes of its own.
      const sizes = (rows.value.normalize("NFKC").match(/[^\s,;、・ー\p{Pd}]+/gu) ?? []).map(Number);
      const isValid = (/** @type {number} */ size) => Number.isInteger(size) && size >= 1 && size <= 99;
      if (withRows && (sizes.length < 1 || sizes.length > 12 || !sizes.every(isValid)))
        throw new Error(t("options.bad_rows"));
      if (!cap.checkValidity()) throw new Error(t("options.bad_cap"));
      return {
        rows: withRows ? sizes : undefined,
        last: last.select.value === "wins" ? "wins" : "loses",
        max_take: cap.value ? Number(cap.value) : null,
      };
    },
  };
}

/** @param {Purpose} purpose The options that do not apply to it are left out. */
export function roomOptions(purpose) {
  const [isTable, isChallenge] = [purpose === "table", purpose === "challenge"];
  const levels = /** @type {const} */ (["easy", "medium", "hard", "perfect"]);
  const level = menu(
    t("options.bot"),
    levels.map((each) => [each, t(`level.${each}`)]),
    "medium",
  );
  const first = menu(t("options.first"), [
    ["random", t("options.either")],
    [0, t(isTable ? "options.visitor" : "options.you")],
    [1, t(isTable ? "options.the_bot" : "options.opponent")],
  ]);
  const rules = ruleFields();
  /** @type {[string, string][]} */
  const byDays = isTable ? [] : [1, 2, 3, 5, 7, 14].map((days) => [`0+0+${days}`, showDays(days)]);
  const timed = [clockChoice(15, 1), clockChoice(60, 2), clockChoice(180, 2), clockChoice(600, 0)];
  const clock = menu(t("options.clock"), [["", t("options.no_clock")], ...timed, ...byDays]);
  /** @type {[number, string][]} */
  const goals = [2, 3, 4, 5, 7, 10].map((wins) => [wins, showGoal(wins)]);
  const series = menu(t("options.series"), [["", t("options.no_series")], ...goals]);
  const listed = checkbox(t("options.public"));
  const watching = checkbox(t("options.watch_only"));
  const title = h("input", { maxlength: 60, autocomplete: "off" });
  const grid = flexRow(
    !isChallenge && level.element,
    first.element,
    ...Object.values(rules.elements),
    h("label", {}, t("options.title"), title),
    clock.element,
    !isTable && series.element,
    !isTable && listed.element,
    purpose === "room" && watching.element,
  );
  return {
    element: folded(grid, purpose),
    /**
     * The fields of `create`.
     * @param {boolean} againstBot
     * @returns {Requests["create"]}
     */
    read(againstBot) {
      const [initial = 0, increment = 0, days] = clock.select.value.split("+").map(Number);
      return {
        rules: rules.read(),
        bot: againstBot ? /** @type {Requests["create"]["bot"]} */ (level.select.value) : null,
        first: first.select.value === "random" ? "random" : first.select.value === "0" ? 0 : 1,
        clock: initial ? { initial_ms: initial * 1000, increment_ms: increment * 1000 } : null,
        days_per_move: days,
        first_to: Number(series.select.value) || null,
        title: title.value.trim() || null,
        public: listed.input.checked,
        play: !watching.input.checked,
      };
    },
  };
}
