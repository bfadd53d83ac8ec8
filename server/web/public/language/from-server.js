// Translates what the server words in English: errors, lessons, and the names and titles that it gives.

import { showUnits } from "./formats.js";
import { hasText, isolate, t } from "./text.js";

/** The units of a sanction's length, as errors name them. */
const units = /** @type {const} */ ({ min: "minute", h: "hour", days: "day" });

/**
 * An error that only a faulty client or the operator can meet has no entry, so it keeps the server's sentence.
 * @param {Pick<Messages["error"], "message" | "reason" | "values">} error
 */
export function explainRefusal({ message, reason, values = {} }) {
  const key = `refusal.${reason}`;
  if (!hasText(key)) return t("refusal.other", { message });
  const unit = units[/** @type {keyof typeof units} */ (values.unit)];
  const duration = unit && showUnits(Number(values.count), unit, "short");
  return t(key, { ...values, duration });
}

/**
 * @param {Messages["lessons"]["lessons"][number]} lesson
 * @param {"title" | "text" | "answer"} part
 */
export function lessonText(lesson, part) {
  const key = `lesson.${lesson.id}.${part}`;
  return hasText(key) ? t(key) : lesson[part];
}

/** @param {{name: string, bot?: string | null}} player */
export function localName({ name, bot }) {
  const [botKey, code] = [`bot.${bot}`, /^Guest (\w{4})$/.exec(name)?.[1]];
  if (hasText(botKey)) return t(botKey);
  if (/^Anonymous$/.test(name)) return t("name.anonymous");
  return code ? t("name.guest", { code }) : name;
}

/** @param {string | undefined} title A room's title. */
export function localTitle(title = "") {
  const key = `house_table.${/^The (\w+) house table$/.exec(title)?.[1]}`;
  return hasText(key) ? t(key) : title;
}

/** @param {{text: string, reason?: string, name?: string}} notification The payload of a Web Push message. */
export function notificationText({ text, reason, name = "" }) {
  const key = `news.${reason}`;
  return hasText(key) ? t(key, { name: isolate(localName({ name })) }) : text;
}
