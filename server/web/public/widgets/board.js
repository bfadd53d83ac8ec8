// The board. For a player, each row is a slider whose value is how many sticks to take, so that a pointer, a keyboard
// and a screen reader all choose a move in the same way. Playing the chosen move is a separate step.

import { t } from "../language/text.js";
import { button, fill, h } from "./dom.js";

/** @typedef {{row: number, take: number}} Choice */

export class Board {
  element = h("div", { class: "board", role: "group", "aria-label": t("board.label") });
  #confirm = button("", () => this.#play(), { class: "primary take" });
  #fewer = button("−", () => this.#nudge(-1), { "aria-label": t("board.fewer") });
  #more = button("+", () => this.#nudge(1), { "aria-label": t("board.more") });
  controls = h("div", { class: "stepper" }, this.#fewer, this.#confirm, this.#more);

  /** @type {{element: HTMLElement, count: HTMLElement, sticks: HTMLElement[]}[]} */
  #rowViews = [];
  /** @type {number[]} */
  #rows = [];
  /** @type {Choice | null} */
  #last = null;
  /** @type {Choice | null} */
  #chosen = null;
  /** @type {Choice | null} */
  #pointed = null;
  #digits = { row: -1, value: 0, at: 0 };
  #cap;
  #active = false;
  #sending = false;
  #onPlay;

  /**
   * @param {Pick<Rules, "rows" | "max_take">} rules
   * @param {(move: Choice) => unknown} [onPlay] Without it, the board is read-only.
   */
  constructor(rules, onPlay) {
    this.#cap = rules.max_take ?? Infinity;
    this.#onPlay = onPlay;
    const widest = Math.max(...rules.rows);
    this.element.style.setProperty("--widest", String(widest));
    this.element.style.setProperty("--rows", String(rules.rows.length));
    this.element.classList.toggle("dense", widest > 15);
    this.#rowViews = rules.rows.map((size, row) => this.#buildRow(size, row));
    fill(this.element, ...this.#rowViews.map((rowView) => rowView.element));
    this.controls.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
    this.show(rules.rows, null, false);
  }

  /**
   * @param {number[]} rows
   * @param {Choice | null} last
   * @param {boolean} active Whether a move may be chosen.
   */
  show(rows, last, active) {
    if (!active || rows.join() !== this.#rows.join()) this.#chosen = this.#pointed = null;
    this.#rows = rows;
    this.#last = last;
    this.#active = active;
    this.#sending = false;
    this.#paint();
  }

  /**
   * @param {number} size
   * @param {number} row
   */
  #buildRow(size, row) {
    const sticks = Array.from({ length: size }, () => h("span", { class: "stick" }));
    const count = h("small");
    const number = h("small", {}, String(row + 1));
    const element = h("div", { class: "board-row" }, number, h("span", { class: "sticks" }, ...sticks), count);
    /** @param {MouseEvent} event */
    const aim = (event) => {
      const first = /** @type {HTMLElement} */ (sticks[0]);
      const start = this.element.getBoundingClientRect().left + first.offsetLeft - this.element.offsetLeft;
      const index = Math.floor((event.clientX - start) / parseFloat(getComputedStyle(first).width));
      return this.#clamp(row, index + 1 - (size - (this.#rows[row] ?? 0)));
    };
    let byMouse = false;
    element.addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"));
    element.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#point(aim(event)));
    element.addEventListener("pointerleave", () => this.#point(null));
    element.addEventListener("click", (event) => {
      const choice = aim(event);
      // A second mouse click on the same choice plays it. A finger can slip, so on a touch screen only the button
      // plays.
      if (byMouse && choice && choice.row === this.#chosen?.row && choice.take === this.#chosen.take) this.#play();
      else this.#choose(choice);
    });
    element.addEventListener("keydown", (event) => this.#onKey(event, row));
    // A browser does not scroll to a row that is on the screen, even if the room's buttons are over it.
    element.addEventListener(
      "focus",
      () => element.matches(":focus-visible") && element.scrollIntoView({ block: "nearest" }),
    );
    return { element, count, sticks };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} row
   */
  #onKey(event, row) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const now = this.#chosen?.row === row ? this.#chosen.take : 0;
    const steps = {
      ArrowRight: 1,
      ArrowUp: 1,
      ArrowLeft: -1,
      ArrowDown: -1,
      PageUp: 10,
      PageDown: -10,
      Home: -99,
      End: 99,
    };
    const step = steps[/** @type {keyof typeof steps} */ (event.key)];
    if (step) this.#choose(this.#clamp(row, now + step));
    else if (/^\d$/.test(event.key)) this.#choose(this.#clamp(row, this.#typed(row, event)));
    else if (event.key === "Escape") this.#choose(null);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (now === 0) this.#choose(this.#clamp(row, 1));
    else if (!event.repeat) this.#play();
    event.preventDefault();
  }

  /**
   * The number that the user is typing. Two digits in quick succession count as one number, if the row has that many
   * sticks left.
   * @param {number} row
   * @param {KeyboardEvent} event
   */
  #typed(row, { key, timeStamp: at }) {
    const last = this.#digits;
    const joined = last.value * 10 + Number(key);
    const follows = last.row === row && at - last.at < 1500 && joined <= (this.#rows[row] ?? 0);
    this.#digits = { row, at, value: follows ? joined : Number(key) };
    return this.#digits.value;
  }

  focus() {
    this.#rowViews.find((_, row) => this.#rows[row])?.element.focus({ preventScroll: true });
  }

  /**
   * @param {number} row
   * @param {number} take
   */
  #clamp(row, take) {
    const most = Math.min(this.#rows[row] ?? 0, this.#cap);
    return this.#active && most > 0 ? { row, take: Math.max(1, Math.min(take, most)) } : null;
  }

  /** @param {Choice | null} choice */
  #point(choice) {
    if (choice?.row === this.#pointed?.row && choice?.take === this.#pointed?.take) return;
    this.#pointed = choice;
    this.#paint();
  }

  /** @param {Choice | null} choice */
  #choose(choice) {
    this.#chosen = choice;
    this.#pointed = null;
    this.#paint();
  }

  /** @param {number} step */
  #nudge(step) {
    if (this.#chosen) this.#choose(this.#clamp(this.#chosen.row, this.#chosen.take + step));
  }

  #play() {
    const move = this.#chosen;
    if (!move) return;
    // The buttons are about to be disabled, which would lose keyboard focus. Move it to the row.
    if (this.controls.contains(document.activeElement))
      this.#rowViews[move.row]?.element.focus({ preventScroll: true });
    this.show(this.#rows, this.#last, false);
    this.#sending = true;
    this.#paint();
    this.#onPlay?.(move);
  }

  #paint() {
    const shown = this.#pointed ?? this.#chosen;
    this.#rowViews.forEach(({ element, count, sticks }, row) => {
      const left = this.#rows[row] ?? 0;
      const gone = sticks.length - left;
      const justTaken = this.#last?.row === row ? this.#last.take : 0;
      const lifted = shown?.row === row ? shown.take : 0;
      sticks.forEach((stick, index) => {
        stick.classList.toggle("gone", index < gone - justTaken);
        stick.classList.toggle("last", index >= gone - justTaken && index < gone);
        stick.classList.toggle("chosen", index >= gone && index < gone + lifted);
      });
      count.textContent = sticks.length > 9 ? String(left) : "";
      const take = this.#chosen?.row === row ? this.#chosen.take : 0;
      const slider = {
        role: "slider",
        tabindex: left > 0 ? 0 : -1,
        "aria-valuemin": 0,
        "aria-valuemax": Math.min(left, this.#cap),
        "aria-valuenow": take,
        "aria-valuetext": take ? t("board.take_value", { count: take }) : t("board.take_none"),
        "aria-disabled": !this.#active || left === 0,
      };
      const attributes = {
        "aria-label": t("board.row", { row: row + 1, count: left }),
        ...(this.#onPlay ? slider : { role: "img" }),
      };
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    });
    const idle = this.#sending ? t("board.sending") : this.#active ? t("board.choose") : t("board.wait");
    this.#confirm.textContent = shown ? t("board.take", { count: shown.take, row: shown.row + 1 }) : idle;
    const chosen = this.#chosen;
    this.#confirm.disabled = !chosen;
    const focused = document.activeElement;
    this.#fewer.disabled = !chosen || chosen.take === 1;
    this.#more.disabled = !chosen || this.#clamp(chosen.row, Infinity)?.take === chosen.take;
    if ([this.#fewer, this.#more].some((each) => each === focused && each.disabled)) this.#confirm.focus();
  }
}
