// Times, dates and lists, as the page's language writes them.

import { locale, t } from "./text.js";

/**
 * @param {number} count
 * @param {"second" | "minute" | "hour" | "day"} unit
 * @param {"short" | "long"} [unitDisplay]
 */
export const showUnits = (count, unit, unitDisplay = unit === "day" ? "long" : "short") =>
  new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay }).format(count);

/**
 * Formats a time as m:ss. It is rounded up, so that a clock never shows 0:00 while time is left.
 * @param {number} milliseconds
 */
export function showTime(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {number} milliseconds
 * @returns {[number, "minute" | "hour" | "day"]}
 */
function roughly(milliseconds) {
  const hours = Math.round(milliseconds / 3600000);
  if (hours >= 48 || hours === 24) return [Math.round(hours / 24), "day"];
  return hours >= 2 ? [hours, "hour"] : [Math.max(0, Math.ceil(milliseconds / 60000)), "minute"];
}

/**
 * A rough duration. Its units are abbreviated, so that it needs no grammatical case in a sentence.
 * @param {number} milliseconds
 */
export const showSpan = (milliseconds) => showUnits(...roughly(milliseconds), "short");

/** @param {number} since Milliseconds from the Unix epoch. */
export function showAge(since) {
  const minutes = Math.floor((Date.now() - since) / 60000);
  if (minutes < 1) return t("time.just_now");
  const [count, unit] = roughly(minutes * 60000);
  return new Intl.RelativeTimeFormat(locale, { style: "short" }).format(-count, unit);
}

/** @param {number} epochMs */
export const showMoment = (epochMs) =>
  new Date(epochMs).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} date Such as 1961-06-25. */
export const showDate = (date) => new Date(date).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });

/** @param {number} fraction */
export const showPercent = (fraction) => new Intl.NumberFormat(locale, { style: "percent" }).format(fraction);

/** @param {string[]} items */
export const showList = (items) => new Intl.ListFormat(locale).format(items);
