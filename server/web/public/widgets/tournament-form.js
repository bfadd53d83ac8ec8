// The form for a tournament's terms, for opening one and for changing it.

import { locale, t } from "../language/text.js";
import { hasChosenName, self } from "../net/server.js";
import { flexRow, form, h } from "./dom.js";
import { checkbox, clockChoice, menu, ruleFields } from "./options.js";
import { showSystem } from "./tournament-words.js";
import { showClock } from "./words.js";

/** @typedef {Omit<Requests["open_tournament"], "system"> & {system?: Standings["system"]}} Terms */

/**
 * Chooses a value, and adds it if the menu lacks it. Other clients can open a tournament on terms that this one does
 * not offer.
 * @param {{select: HTMLSelectElement}} field
 * @param {string} value
 * @param {string} text
 */
function choose({ select }, value, text) {
  if (![...select.options].some((each) => each.value === value)) select.append(h("option", { value }, text));
  select.value = value;
}

/** The fields that are fixed once the tournament has started. */
function termFields() {
  /** @type {(length: {minutes?: number | null, rounds?: number | null}) => [string, string]} */
  const formatChoice = (length) => [
    length.minutes ? `arena:${length.minutes}` : `swiss:${length.rounds}`,
    showSystem(length),
  ];
  const lengths = [
    ...[5, 10, 20, 30, 45, 60].map((minutes) => ({ minutes })),
    ...[3, 4, 5, 7, 9].map((rounds) => ({ rounds })),
  ];
  const format = menu(t("form.format"), lengths.map(formatChoice), "arena:20");
  /** @type {[string, string][]} */
  const boards = [
    ["usual", "1-3-5-7"],
    ["small", t("form.small")],
    ["medium", t("form.medium")],
    ["large", t("form.large")],
    ["other", t("form.other_rows")],
  ];
  const board = menu(t("form.board"), boards, "medium");
  const rules = ruleFields();
  const timed = [clockChoice(30, 1), clockChoice(60, 2), clockChoice(180, 2)];
  const clock = menu(t("form.clock"), [...timed, ["", t("options.no_clock")]], "60+2");
  /** @type {[number, string][]} */
  const delays = [5, 15, 60].map((minutes) => [minutes, new Intl.RelativeTimeFormat(locale).format(minutes, "minute")]);
  const start = menu(t("form.starts"), [["", t("form.when_i_say")], ...delays]);
  const [listed, rated, programs] = [
    checkbox(t("options.public")),
    checkbox(t("form.rated")),
    checkbox(t("form.programs")),
  ];
  const showRows = () => (rules.elements.rows.hidden = board.select.value !== "other");
  board.select.addEventListener("change", showRows);
  showRows();

  /** @param {Standings} terms */
  function set({ board_size: size, ...terms }) {
    choose(format, ...formatChoice(terms));
    board.select.value = size ?? (terms.rules?.rows.join() === "1,3,5,7" ? "usual" : "other");
    if (terms.rules) rules.set(terms.rules);
    const seconds = `${terms.clock.initial_ms / 1000}+${terms.clock.increment_ms / 1000}`;
    choose(clock, terms.no_clock ? "" : seconds, showClock(terms.clock));
    if (typeof terms.starts_in_ms === "number") choose(start, "same", t("form.as_planned"));
    [listed.input.checked, rated.input.checked, programs.input.checked] = [terms.public, terms.rated, terms.programs];
    showRows();
  }

  /** @returns {Omit<Terms, "title">} */
  function read() {
    const [system, length] = format.select.value.split(":");
    const [initial = 0, increment = 0] = clock.select.value.split("+").map(Number);
    const size = /** @type {const} */ (["small", "medium", "large"]).find((each) => each === board.select.value);
    return {
      ...(system === "arena" ? { system, minutes: Number(length) } : { system: "swiss", rounds: Number(length) }),
      rules: rules.read(board.select.value === "other"),
      board_size: size,
      clock: initial ? { initial_ms: Math.round(initial * 1000), increment_ms: Math.round(increment * 1000) } : null,
      no_clock: !initial,
      starts_in_ms: Number(start.select.value) * 60000 || null,
      public: listed.input.checked,
      rated: rated.input.checked,
      programs: programs.input.checked,
    };
  }

  const menus = [format.element, board.element, ...Object.values(rules.elements), clock.element, start.element];
  const boxes = [listed.element, rated.element, programs.element];
  return { menus, boxes, set, read, isUnscheduled: () => !start.select.value };
}

/**
 * @param {string} verb
 * @param {(terms: Terms, isUnscheduled: boolean) => Promise<unknown>} submit
 * @param {Standings} [current] The tournament to change. Once it has started, only its title and chat are offered.
 */
export function tournamentForm(verb, submit, current) {
  const terms = !current || current.status === "waiting" ? termFields() : undefined;
  const chat = checkbox(t("form.chat"));
  const usualTitle =
    current?.title ?? (hasChosenName() ? t("form.named_title", { name: self.name }) : t("form.usual_title"));
  const title = h("input", {
    maxlength: 60,
    autocomplete: "off",
    placeholder: usualTitle,
    value: current?.title ?? "",
  });
  if (current) terms?.set(current);
  chat.input.checked = current?.chat !== false;
  const sending = form(t("options.title"), title, verb, (typed) =>
    submit({ title: typed || usualTitle, chat: chat.input.checked, ...terms?.read() }, Boolean(terms?.isUnscheduled())),
  );
  sending.querySelector("button")?.classList.add("primary");
  const boxes = flexRow(chat.element, ...(terms?.boxes ?? []));
  return h("div", { class: "stack terms-form" }, terms && flexRow(...terms.menus), boxes, sending);
}
