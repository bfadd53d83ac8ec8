// Helpers for building elements. Strings become only text nodes or attribute values, never markup, so that a name or a
// chat message cannot inject HTML.

import { urlOf } from "../site.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes] An attribute whose value is false is left out.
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
 * Sets an element's text only if it differs, because a screen reader reads a status aloud each time that it is set.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let [pageTitle, titleMark] = ["", ""];

/** @param {string} title */
export function setTitle(title) {
  pageTitle = title;
  document.title = titleMark + (title ? `${title} · Marienbad` : "Marienbad");
}

/** @param {boolean} marked Puts a dot before the title, for a player who is looking at another tab. */
export function markTitle(marked) {
  titleMark = marked ? "● " : "";
  setTitle(pageTitle);
}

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
 * Fills an element and scrolls it into view, so that the result of pressing a button is not missed below the screen.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function reveal(parent, ...children) {
  fill(parent, ...children).scrollIntoView({ block: "nearest" });
}

/**
 * A button. If its action fails, the error is shown as a notice.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", guarded(action, element));
  return element;
}

/**
 * Whether a control is on the page, and is neither hidden nor disabled.
 * @param {HTMLElement} control
 */
export const isUsable = (control) => control.getClientRects().length > 0 && !control.matches(":disabled");

/** @type {(toggle: HTMLElement, pressed: boolean) => void} */
export function setPressed(toggle, pressed) {
  toggle.setAttribute("aria-pressed", String(pressed));
  toggle.classList.toggle("primary", pressed);
}

/**
 * A button that asks `question` when pressed, and acts only if it is pressed again within five seconds. Losing focus
 * cancels the question too, but the timer is needed because Safari does not focus a clicked button.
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
      // The 300 ms keep a double click from counting as a confirmation.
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
 * Wraps `action` so that only one call runs at a time, and a double click acts once. A failure is shown as a notice,
 * which the next call clears.
 * @param {() => unknown} action
 * @param {HTMLElement} [control] Is marked as busy while the action runs.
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
 * Shows a notice at the edge of the screen for five seconds.
 * @param {string} text
 * @param {boolean} [stays] Keeps the notice until another replaces it.
 */
export function notify(text, stays = false) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = setTimeout(() => (notice.textContent = ""), 5000);
}

/**
 * Clears the notice if it still shows `text`.
 * @param {string} text
 */
export function clearNotice(text) {
  if (notice.textContent === text) notify("");
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string} [look] The link's CSS classes.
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
 * An entry of a list: a title, a detail under it, and buttons or links.
 * @param {Child[]} title
 * @param {string} detail
 * @param {...Child} actions
 */
export const entry = (title, detail, ...actions) =>
  h("li", {}, h("span", {}, ...title, h("small", {}, detail)), ...actions);

/**
 * Makes an element ignore taps for a moment after its buttons have changed, because a tap that comes so soon was aimed
 * at what was there before.
 * @param {HTMLElement} element
 */
export function ignoreTapsBriefly(element) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), 700);
}
