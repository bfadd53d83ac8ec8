// Where the page is, and what it remembers.

import { fill, h } from "./widgets/dom.js";

/** The server's root, whatever prefix it is mounted at. */
export const root = new URL("..", import.meta.url);

/** @param {string} path */
export const address = (path) => new URL(path, root).href;

/**
 * @param {string} path
 * @param {boolean} [replace] Leaves no step in the history.
 */
export function go(path, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", address(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string} [look]
 */
export const link = (label, path, look = "button") => h("a", { class: look, href: address(path) }, label);

/**
 * Says why there is nothing to show, and offers the next step.
 * @param {HTMLElement} view
 * @param {string} title
 * @param {string} text
 */
export function deadEnd(view, title, text) {
  document.title = `${title} · Marienbad`;
  const onward = h("p", { class: "row" }, link("Start a game", "./", "button primary"));
  fill(view, h("section", { class: "narrow" }, h("h1", {}, title), h("p", {}, text), onward));
}

/**
 * Storage that falls back to memory where the browser blocks it.
 * @param {() => Storage} open
 */
function shelf(open) {
  /** @type {Map<string, string | null>} */
  const memory = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return open().getItem(root.pathname + key) ?? memory.get(key) ?? null;
      } catch {
        return memory.get(key) ?? null;
      }
    },
    /**
     * @param {string} key
     * @param {string | null} value
     */
    set(key, value) {
      try {
        if (value === null) open().removeItem(root.pathname + key);
        else open().setItem(root.pathname + key, value);
        memory.delete(key);
      } catch {
        memory.set(key, value);
      }
    },
  };
}

export const browser = shelf(() => localStorage);
export const tab = shelf(() => sessionStorage);
