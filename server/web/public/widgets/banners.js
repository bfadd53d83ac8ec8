// Lines that stay at the foot of every page until they are followed or dismissed. Each has a key, and replaces the last
// one with that key.

import { button, h, link } from "./dom.js";

const mostAlerts = 3;
const banners = /** @type {HTMLElement} */ (document.getElementById("banners"));

/** @param {() => void} dismiss */
const dismissButton = (dismiss) => button("×", dismiss, { "aria-label": "Dismiss" });

/**
 * A call to a game or the like. Only the latest few are kept.
 * @param {string} key
 * @param {string} text Nothing, to only take away the banner with this key.
 * @param {{label: string, path: string}} [next]
 */
export function banner(key, text, next) {
  [...banners.children].find((each) => each.getAttribute("data-key") === key)?.remove();
  if (!text) return;
  const onward = next && link(next.label, next.path, "button primary");
  const dismiss = dismissButton(() => banner(key, ""));
  banners.append(h("p", { "data-key": key }, h("span", {}, text), onward, dismiss));
  const alerts = banners.querySelectorAll("p:not(.lasting)");
  if (alerts.length > mostAlerts) alerts[0]?.remove();
}

/**
 * A banner that others never push out. It may be long, so it shows two lines until it is pressed.
 * @param {string} key
 * @param {string} text
 * @param {() => void} [onDismiss]
 */
export function lastingBanner(key, text, onDismiss) {
  banner(key, "");
  if (!text) return;
  const toggle = () => words.setAttribute("aria-expanded", String(words.getAttribute("aria-expanded") === "false"));
  const words = button("", toggle, { class: "words", "aria-expanded": "false" });
  words.append(h("span", {}, text));
  const dismiss = dismissButton(() => {
    banner(key, "");
    onDismiss?.();
  });
  banners.prepend(h("p", { "data-key": key, class: "lasting" }, words, dismiss));
}

export const clearBanners = () => banners.replaceChildren();
