// Looks up the page's text in the catalogue of its language. docs/translating.md describes the catalogues.
// Nothing here uses the document, so the service worker shares it.

/** @typedef {Partial<Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>>} Catalogue */

/** @type {Catalogue} */
let catalogue = {};
/** The locale for `Intl`, such as "fr" or "en-GB". */
export let locale = "en";
let [plurals, numbers] = [new Intl.PluralRules(locale), new Intl.NumberFormat(locale)];

/**
 * Must be called before any text is looked up, so no module may look text up while it is being imported.
 * @param {Catalogue} entries
 * @param {string} wanted
 */
export function useCatalogue(entries, wanted) {
  [catalogue, locale] = [entries, wanted];
  plurals = new Intl.PluralRules(locale);
  numbers = new Intl.NumberFormat(locale, { useGrouping: false });
}

/**
 * For keys that are made from the server's data, which may name something newer than this page.
 * @param {string} key
 * @returns {key is TextKey}
 */
export const hasText = (key) => key in catalogue;

/**
 * An entry with its values in place, as a list of parts, so that a value can be an element. The value `count` chooses
 * among an entry's plural forms.
 * @template [Part=never]
 * @param {TextKey} key
 * @param {Record<string, Part | string | number | undefined>} values
 * @returns {(Part | string)[]}
 */
export function phrase(key, values) {
  const entry = catalogue[key] ?? key;
  const form = typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other ?? key);
  return form.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 === 0 ? part : (values[part] ?? "");
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/**
 * An entry with its values in place.
 * @param {TextKey} key
 * @param {Record<string, string | number | undefined>} [values]
 */
export const t = (key, values = {}) => phrase(key, values).join("");

/**
 * Puts whole sentences one after another. Japanese and Chinese have no space after a full stop.
 * @param {...(string | false | null | undefined | 0)} each Falsy ones are left out.
 */
export const sentences = (...each) =>
  each
    .filter(Boolean)
    .join(" ")
    .replace(/(?<stop>。) /g, "$<stop>");

/**
 * Joins short labels, such as a room's rules and its clock.
 * @param {...unknown} details Falsy ones are left out.
 */
export const joinDetails = (...details) => details.filter(Boolean).join(" · ");

/**
 * Stops text that a user wrote from reordering the sentence around it, if it is written from right to left.
 * @param {string | undefined} text
 */
export const isolate = (text = "") => `\u2068${text}\u2069`;
