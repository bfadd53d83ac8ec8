// The form for a new room's options.

import { tab } from "../site.js";
import { flexRow, h } from "./dom.js";
import { plural } from "./words.js";

/**
 * @param {string} label
 * @param {Record<string, string | number>} choices Maps each option's text to its value.
 * @param {string} [chosen] The text of the option to start with, if that is not the first.
 */
export function menu(label, choices, chosen) {
  const options = Object.entries(choices).map(([text, value]) =>
    h("option", { value, selected: text === chosen }, text),
  );
  const select = h("select", {}, ...options);
  return { select, element: h("label", {}, label, select) };
}

/** @param {string} label */
export function checkbox(label) {
  const input = h("input", { type: "checkbox" });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * Puts a form in a collapsed section, whose label says when the values differ from the defaults. The values are
 * remembered for as long as the tab is open.
 * @param {HTMLElement} form
 * @param {string} key
 */
function folded(form, key) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  const values = () => JSON.stringify(fields.map(({ value, checked }) => [value, checked]));
  const usual = values();
  const summary = h("summary");
  const keep = () => {
    tab.set(key, values());
    summary.textContent = values() === usual ? "Room options" : "Room options (changed)";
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
  const last = menu("The last match", { Loses: "loses", Wins: "wins" });
  const cap = h("input", { type: "number", min: 1, max: 99, placeholder: "Any" });
  return {
    elements: { rows: h("label", {}, "Rows", rows), last: last.element, cap: h("label", {}, "Most in a move", cap) },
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
      const sizes = (rows.value.match(/[^\s,;-]+/g) ?? []).map(Number);
      const isValid = (/** @type {number} */ size) => Number.isInteger(size) && size >= 1 && size <= 99;
      if (withRows && (sizes.length < 1 || sizes.length > 12 || !sizes.every(isValid)))
        throw new Error("Give 1 to 12 rows of 1 to 99 matches, such as 1, 3, 5, 7.");
      if (!cap.checkValidity()) throw new Error("The most in a move is a number from 1 to 99, or nothing.");
      return {
        rows: withRows ? sizes : undefined,
        last: last.select.value === "wins" ? "wins" : "loses",
        max_take: cap.value ? Number(cap.value) : null,
      };
    },
  };
}

/** @param {boolean} [challenge] Leaves out the options that do not apply to a challenge. */
export function roomOptions(challenge = false) {
  const level = menu("Bot", { Easy: "easy", Medium: "medium", Hard: "hard", Perfect: "perfect" }, "Medium");
  const first = menu("Who starts", { Either: "random", You: 0, "Your opponent": 1 });
  const rules = ruleFields();
  const timed = { "15 s + 1": "15+1", "1 min + 2": "60+2", "3 min + 2": "180+2", "10 min": "600+0" };
  const byDays = [1, 2, 3, 5, 7, 14].map((days) => [`${plural(days, "day", "days")} a move`, `0+0+${days}`]);
  const clock = menu("Clock", { None: "", ...timed, ...Object.fromEntries(byDays) });
  const goals = [2, 3, 4, 5, 7, 10].map((wins) => [`First to ${wins}`, wins]);
  const series = menu("Series", { None: "", ...Object.fromEntries(goals) });
  const listed = checkbox("List it in public");
  const watching = checkbox("Leave my seat open");
  const title = h("input", { maxlength: 60, autocomplete: "off" });
  const grid = flexRow(
    !challenge && level.element,
    first.element,
    ...Object.values(rules.elements),
    h("label", {}, "Title", title),
    clock.element,
    series.element,
    listed.element,
    !challenge && watching.element,
  );
  return {
    element: folded(grid, challenge ? "challenge options" : "room options"),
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
