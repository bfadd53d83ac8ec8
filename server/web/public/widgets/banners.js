// Banners that are not from the inbox: messages that stay on every page until they are acted on or dismissed. A banner
// replaces any earlier one with the same key.

import { t } from "../language/text.js";
import { button, h, link } from "./dom.js";

const banners = /** @type {HTMLElement} */ (document.getElementById("lasting"));

/** @param {() => void} dismiss */
export const dismissButton = (dismiss) => button("×", dismiss, { "aria-label": t("banner.dismiss") });

/** @param {string} key */
export const removeBanner = (key) =>
  [...banners.children].find((each) => each.getAttribute("data-key") === key)?.remove();

/**
 * @param {string} key
 * @param {string} text
 * @param {{label: string, path: string}} next
 */
export function linkBanner(key, text, { label, path }) {
  const onward = link(label, path, "button primary");
  onward.addEventListener("click", () => removeBanner(key));
  banners.append(
    h(
      "p",
      { "data-key": key },
      h("span", { class: "says" }, text),
      onward,
      dismissButton(() => removeBanner(key)),
    ),
  );
}

/**
 * The text may be long, so only two lines show until it is pressed. An empty text only removes the banner.
 * @param {string} key
 * @param {string} text
 * @param {() => void} [onDismiss]
 */
export function lastingBanner(key, text, onDismiss) {
  removeBanner(key);
  if (!text) return;
  const toggle = () => words.setAttribute("aria-expanded", String(words.getAttribute("aria-expanded") === "false"));
  const words = button("", toggle, { class: "words", "aria-expanded": "false" });
  words.append(h("span", {}, text));
  const dismiss = dismissButton(() => {
    removeBanner(key);
    onDismiss?.();
  });
  banners.prepend(h("p", { "data-key": key, class: "lasting" }, words, dismiss));
}

export const clearBanners = () => banners.replaceChildren();
