// Builds elements. Strings only ever become text nodes or attribute values, never markup.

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
 * A button. If its action fails, the page says why.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", guarded(action));
  return element;
}

/**
 * A button that acts only when pressed a second time.
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} action
 */
export function carefulButton(label, question, action) {
  let askedAt = 0;
  const element = button(label, () => {
    if (element.textContent === label) {
      askedAt = performance.now();
      element.textContent = question;
    } else if (performance.now() - askedAt > 300) {
      // Not the second half of a double click.
      element.textContent = label;
      return action();
    }
    return undefined;
  });
  element.addEventListener("blur", () => (element.textContent = label));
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
  const submit = guarded(() => action(input.value.trim()));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    void submit();
  });
  return element;
}

/**
 * Runs one call of `action` at a time, so that a double click acts once.
 * @param {() => unknown} action
 */
export function guarded(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (failure) {
      notify(failure instanceof Error ? failure.message : String(failure));
    } finally {
      busy = false;
    }
  };
}

let noticeTimer = 0;

/**
 * Shows a line at the top of the page.
 * @param {string} text
 * @param {boolean} [stays] Until the next one.
 */
export function notify(text, stays = false) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.textContent = text;
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = setTimeout(() => (notice.textContent = ""), 5000);
}

/**
 * A line of a list: a title, a detail, and something to press.
 * @param {Child[]} title
 * @param {string} detail
 * @param {Child} action
 */
export const entry = (title, detail, action) => h("li", {}, h("span", {}, ...title, h("small", {}, detail)), action);
