// Chooses the page's language, and loads its catalogue.

import { browser, tab, urlOf } from "../site.js";
import { useCatalogue } from "./text.js";

/** The languages that have a catalogue. The build lists them. */
export const languages = LANGUAGE_CODES.split(" ");

/** @param {string} tag */
const baseOf = (tag) => tag.toLowerCase().split(/[-_]/)[0];

/**
 * The catalogue for a language tag: that of its region if there is one, or else any of the same language.
 * @param {string} tag
 */
const catalogueFor = (tag) =>
  languages.find((code) => code.toLowerCase() === tag.toLowerCase()) ??
  languages.find((code) => baseOf(code) === baseOf(tag));

const linkedLanguage = () => catalogueFor(new URLSearchParams(location.search).get("lang")?.trim() ?? "");

/** @param {(string | null | undefined)[]} wishes They come before the browser's languages. */
const firstAvailable = (wishes) =>
  [...wishes, ...navigator.languages].map((tag) => tag && catalogueFor(tag)).find(Boolean) || "en";

/** For the embedded view, which does not use the browser's storage. */
export const languageOfLink = () => firstAvailable([linkedLanguage()]);

/** A link's language lasts as long as the tab, because the first navigation drops it from the URL. */
export function preferredLanguage() {
  tab.set("language", linkedLanguage() ?? tab.get("language"));
  return firstAvailable([tab.get("language"), browser.get("language")]);
}

/** @param {string} code */
export function chooseLanguage(code) {
  browser.set("language", code);
  tab.set("language", null);
  // The choice goes in the URL too, since the browser may have no storage.
  const url = new URL(location.href);
  url.searchParams.set("lang", code);
  history.replaceState(history.state, "", url);
  location.reload();
}

/**
 * Tries for a minute, because a phone's network may drop just after the page has come.
 * @param {string} code
 * @returns {Promise<import("./text.js").Catalogue>}
 */
async function fetchCatalogue(code) {
  for (let tries = 1; ; tries++) {
    try {
      return await (await fetch(urlOf(`assets/languages/${code}.json`))).json();
    } catch (why) {
      if (code !== "en") return {};
      if (tries === 30) throw why;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/**
 * English is fetched too only if the language's own catalogue lacks an entry.
 * @param {string} wanted
 */
export async function loadLanguage(wanted) {
  const own = await fetchCatalogue(wanted);
  const isComplete = CATALOGUE_KEYS.split(" ").every((key) => key in own);
  const code = Object.keys(own).length > 0 ? wanted : "en";
  // The browser's own variant of the language, such as en-GB, decides how dates are written.
  const variant = navigator.languages.find((tag) => /^\w+-[a-z]{2}$/i.test(tag) && baseOf(tag) === code);
  useCatalogue(isComplete ? own : { ...(await fetchCatalogue("en")), ...own }, variant ?? code);
  document.documentElement.lang = code;
}
