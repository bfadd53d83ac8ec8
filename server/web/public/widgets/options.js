// The form for a new room's options.

import { tab } from "../site.js";
import { flexRow, h } from "./dom.js";

/**
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {number} [chosen]
 */
export function menu(label, choices, chosen = 0) {
  const select = h(
    "select",
    {},
    ...choices.map(([value, text], index) => h("option", { value, selected: index === chosen }, text)),
  );
  return { select, element: h("label", {}, label, select) };
}

/** @param {string} label */
export function checkbox(label) {
  const input = h("input", { type: "checkbox" });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * Folds a form away, keeps its values for as long as the tab is open, and says when they are not the usual ones.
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

/** @param {boolean} [challenge] Leaves out what a challenge cannot have. */
export function roomOptions(challenge = false) {
  const level = menu(
    "Bot",
    [
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["hard", "Hard"],
      ["perfect", "Perfect"],
    ],
    1,
  );
  const first = menu("Who starts", [
    ["random", "Either"],
    ["0", "You"],
    ["1", "Your opponent"],
  ]);
  const last = menu("The last match", [
    ["loses", "Loses"],
    ["wins", "Wins"],
  ]);
  const clock = menu("Clock", [
    ["", "None"],
    ["15+1", "15 s + 1"],
    ["60+2", "1 min + 2"],
    ["180+2", "3 min + 2"],
    ["600+0", "10 min"],
    ...[1, 2, 3, 5, 7, 14].map(
      (days) => /** @type {[string, string]} */ ([`0+0+${days}`, `${days} ${days === 1 ? "day" : "days"} a move`]),
    ),
  ]);
  const series = menu("Series", [
    ["", "None"],
    ...[2, 3, 4, 5, 7, 10].map((wins) => /** @type {[string, string]} */ ([`${wins}`, `First to ${wins}`])),
  ]);
  const rows = h("input", { value: "1, 3, 5, 7" });
  const cap = h("input", { type: "number", min: 1, max: 99, placeholder: "Any" });
  const listed = checkbox("List it in public");
  const watching = checkbox("Leave my seat open");
  const title = h("input", { maxlength: 60, autocomplete: "off" });
  const fields = [
    !challenge && level.element,
    first.element,
    h("label", {}, "Rows", rows),
    last.element,
    h("label", {}, "Most in a move", cap),
    h("label", {}, "Title", title),
  ];
  const grid = flexRow(...fields, clock.element, series.element, listed.element, !challenge && watching.element);
  return {
    element: folded(grid, challenge ? "challenge options" : "room options"),
    /**
     * The fields of `create`.
     * @param {boolean} againstBot
     * @returns {Requests["create"]}
     */
    read(againstBot) {
      const sizes = rows.value
        .split(/[\s,;-]+/)
        .filter(Boolean)
        .map(Number);
      if (
        sizes.length < 1 ||
        sizes.length > 12 ||
        !sizes.every((size) => Number.isInteger(size) && size >= 1 && size <= 99)
      ) {
        throw new Error("Give 1 to 12 rows of 1 to 99 matches, such as 1, 3, 5, 7.");
      }
      if (!cap.checkValidity()) throw new Error("The most in a move is a number from 1 to 99, or nothing.");
      const [initial = 0, increment = 0, days] = clock.select.value.split("+").map(Number);
      return {
        rules: {
          rows: sizes,
          last: last.select.value === "wins" ? "wins" : "loses",
          max_take: cap.value ? Number(cap.value) : null,
        },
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
