// The form for a tournament's terms, for opening one and for changing it.

import { self } from "../net/server.js";
import { flexRow, form, h } from "./dom.js";
import { checkbox, menu, ruleFields } from "./options.js";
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
  const arenas = [5, 10, 20, 30, 45, 60].map((minutes) => [`Arena, ${minutes} minutes`, `arena ${minutes}`]);
  const swisses = [3, 4, 5, 7, 9].map((rounds) => [`Swiss, ${rounds} rounds`, `swiss ${rounds}`]);
  const format = menu("Format", Object.fromEntries([...arenas, ...swisses]), "Arena, 20 minutes");
  const boards = {
    "1-3-5-7": "usual",
    "Random, small": "small",
    "Random, medium": "medium",
    "Random, large": "large",
    "Other rows…": "other",
  };
  const board = menu("Board", boards, "Random, medium");
  const rules = ruleFields();
  const clocks = { "30 s + 1": "30+1", "1 min + 2": "60+2", "3 min + 2": "180+2", "No clock": "" };
  const clock = menu("Clock for each game", clocks, "1 min + 2");
  const start = menu("Starts", { "When I say": "", "In 5 minutes": 5, "In 15 minutes": 15, "In an hour": 60 });
  const [listed, rated, programs] = [checkbox("List it in public"), checkbox("Rated"), checkbox("Open to programs")];
  const showRows = () => (rules.elements.rows.hidden = board.select.value !== "other");
  board.select.addEventListener("change", showRows);
  showRows();

  /** @param {Standings} terms */
  function set({ system, minutes, rounds, board_size: size, ...terms }) {
    choose(format, `${system} ${minutes ?? rounds}`, minutes ? `Arena, ${minutes} minutes` : `Swiss, ${rounds} rounds`);
    board.select.value = size ?? (terms.rules?.rows.join() === "1,3,5,7" ? "usual" : "other");
    if (terms.rules) rules.set(terms.rules);
    const seconds = `${terms.clock.initial_ms / 1000}+${terms.clock.increment_ms / 1000}`;
    choose(clock, terms.no_clock ? "" : seconds, showClock(terms.clock));
    if (typeof terms.starts_in_ms === "number") choose(start, "same", "As planned");
    [listed.input.checked, rated.input.checked, programs.input.checked] = [terms.public, terms.rated, terms.programs];
    showRows();
  }

  /** @returns {Omit<Terms, "title">} */
  function read() {
    const [system, length] = format.select.value.split(" ");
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
  const chat = checkbox("Allow chat");
  const usualTitle = current?.title ?? (self.name ? `${self.name}'s tournament` : "A tournament");
  const title = h("input", {
    maxlength: 60,
    autocomplete: "off",
    placeholder: usualTitle,
    value: current?.title ?? "",
  });
  if (current) terms?.set(current);
  chat.input.checked = current?.chat !== false;
  const sending = form("Title", title, verb, (typed) =>
    submit({ title: typed || usualTitle, chat: chat.input.checked, ...terms?.read() }, Boolean(terms?.isUnscheduled())),
  );
  sending.querySelector("button")?.classList.add("primary");
  const boxes = flexRow(chat.element, ...(terms?.boxes ?? []));
  return h("div", { class: "stack terms-form" }, terms && flexRow(...terms.menus), boxes, sending);
}
