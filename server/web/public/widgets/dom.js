// Builds elements. Strings only ever become text nodes or attribute values, never markup.

import { urlOf } from "../site.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes] False leaves one out.
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/**
 * Leaves an unchanged text alone, because a screen reader reads a status out again whenever it is set.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} title */
export const setTitle = (title) => (document.title = title ? `${title} · Marienbad` : "Marienbad");

/**
 * Fills `view` with a page of one column.
 * @param {HTMLElement} view
 * @param {Child} heading
 * @param {...Child} children
 */
export function showPage(view, heading, ...children) {
  fill(view, h("section", { class: "narrow" }, h("h1", {}, heading), ...children));
}

/** @param {...Child} children */
export const flexRow = (...children) => h("div", { class: "row" }, ...children);

/**
 * Fills an element with the answer to a press, and scrolls as little as it takes to show it.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function reveal(parent, ...children) {
  fill(parent, ...children).scrollIntoView({ block: "nearest" });
}

/**
 * A button. If its action fails, the page says why.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", guarded(action, element));
  return element;
}

/** @type {(toggle: HTMLElement, pressed: boolean) => void} */
export function setPressed(toggle, pressed) {
  toggle.setAttribute("aria-pressed", String(pressed));
  toggle.classList.toggle("primary", pressed);
}

/**
 * A button that acts only when pressed a second time, within a few seconds. Safari never focuses a button, so losing
 * the focus is not enough to disarm it.
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function confirmButton(label, question, action, attributes) {
  let askedAt = 0;
  let timer = 0;
  const disarm = () => {
    clearTimeout(timer);
    element.textContent = label;
  };
  const press = () => {
    if (element.textContent === label) {
      askedAt = performance.now();
      element.textContent = question;
      timer = setTimeout(disarm, 5000);
    } else if (performance.now() - askedAt > 300) {
      // Not the second half of a double click.
      disarm();
      return action();
    }
  };
  const element = button(label, press, attributes);
  element.addEventListener("blur", disarm);
  return element;
}

/**
 * One labelled input and its button.
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {string} verb
 * @param {(value: string) => unknown} action
 */
export function form(label, input, verb, action) {
  const element = h("form", { class: "row" }, h("label", {}, label, input), h("button", {}, verb));
  const submit = guarded(() => action(input.value.trim()), element);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    void submit();
  });
  return element;
}

/**
 * Runs one call of `action` at a time, so that a double click acts once.
 * @param {() => unknown} action
 * @param {HTMLElement} [control] Shows as busy meanwhile.
 */
export function guarded(action, control) {
  let busy = false;
  let lastError = "";
  return async () => {
    if (busy) return;
    busy = true;
    control?.setAttribute("aria-busy", "true");
    clearNotice(lastError);
    try {
      await action();
    } catch (failure) {
      lastError = failure instanceof Error ? failure.message : String(failure);
      notify(lastError);
    } finally {
      busy = false;
      control?.removeAttribute("aria-busy");
    }
  };
}

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
let noticeTimer = 0;

/**
 * Shows a line at the foot of the screen.
 * @param {string} text
 * @param {boolean} [stays] Until the next one.
 */
export function notify(text, stays = false) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = setTimeout(() => (notice.textContent = ""), 5000);
}

/**
 * Takes a line off the foot of the screen, unless another has replaced it.
 * @param {string} text
 */
export function clearNotice(text) {
  if (notice.textContent === text) notify("");
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string} [look]
 */
export const link = (label, path, look = "button") => h("a", { class: look, href: urlOf(path) }, label);

/**
 * @param {string} label
 * @param {string} url
 * @param {string} fileName
 */
export const downloadLink = (label, url, fileName) =>
  h("a", { class: "button", href: urlOf(url), download: fileName }, label);

/**
 * A line of a list: a title, a detail, and something to press.
 * @param {Child[]} title
 * @param {string} detail
 * @param {...Child} actions
 */
export const entry = (title, detail, ...actions) =>
  h("li", {}, h("span", {}, ...title, h("small", {}, detail)), ...actions);

/**
 * For something that has just moved to where a finger may be. A tap that was already on its way is not meant for it.
 * @param {HTMLElement} element
 */
export function ignoreTapsBriefly(element) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), 700);
}
