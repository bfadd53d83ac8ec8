// Banners: messages that stay at the bottom of every page until they are acted on or dismissed. A banner replaces any
// earlier one with the same key.

import { button, h, link } from "./dom.js";

const mostAlerts = 3;
const banners = /** @type {HTMLElement} */ (document.getElementById("banners"));

/** @param {() => void} dismiss */
const dismissButton = (dismiss) => button("×", dismiss, { "aria-label": "Dismiss" });

/**
 * Shows a short alert, such as "It is your move". Only the latest few alerts are kept.
 * @param {string} key
 * @param {string} text An empty text only removes the banner with this key.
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
 * Shows a banner that newer ones never push out. Its text may be long, so only two lines show until it is pressed.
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
