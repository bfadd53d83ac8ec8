// Banners for the operator's announcements and sanctions. The server repeats those that are in force after each
// `welcome`.

import { showMoment } from "../language/formats.js";
import { localName } from "../language/from-server.js";
import { t } from "../language/text.js";
import { browser } from "../site.js";
import { lastingBanner, removeBanner } from "../widgets/banners.js";
import { guestName, self, tokens } from "./server.js";

/** `setTimeout` fires at once if it is given a longer delay than this. */
const longestTimer = 2 ** 31 - 1;
const sanctionKinds = /** @type {const} */ (["mute", "rename"]);

/** The current announcement, or "" if there is none. */
export let announcement = "";
/** @type {Record<string, number>} For each kind of sanction, the timer that takes its banner down. */
const expiries = {};
let wasBanned = false;

/**
 * A banner that does not come back once it is dismissed.
 * @param {string} key
 * @param {string} text
 * @param {string} version Identifies this message, so that a later one with the same key is still shown.
 */
function showUntilDismissed(key, text, version) {
  const isDismissed = browser.get(`dismissed/${key}`) === version;
  lastingBanner(key, isDismissed ? "" : text, () => browser.set(`dismissed/${key}`, version));
}

/** @param {Notice} notice */
function showAnnouncement({ text = "", at_ms: at = 0 }) {
  announcement = text;
  showUntilDismissed("announcement", text && t("notice.announcement", { message: text }), `${at} ${text}`);
}

/** @param {NonNullable<Notice["sanction"]>} sanction */
function showSanction({ kind, reason, until_ms: until }) {
  if (kind === "ban") return; // The server closes the connection next, and pages/refused.js explains the ban.
  removeBanner("pardon");
  if (kind === "rename") tokens.rename((self.name = guestName()));
  const values = { name: localName(self), why: reason, date: until ? showMoment(until) : "" };
  const text = t(until ? `notice.${kind}_until` : `notice.${kind}`, values);
  showUntilDismissed(kind, text, `${self.id} ${until} ${reason}`);
  clearTimeout(expiries[kind]);
  const left = (until ?? Infinity) - Date.now();
  if (left > 0 && left < longestTimer) expiries[kind] = setTimeout(() => removeBanner(kind), left);
}

function showPardon() {
  for (const kind of sanctionKinds) {
    removeBanner(kind);
    browser.set(`dismissed/${kind}`, null);
  }
  lastingBanner("pardon", t("notice.pardon"));
}

/** @param {boolean} renamed */
function onWelcome(renamed) {
  showAnnouncement({ kind: "announcement" });
  for (const kind of sanctionKinds) removeBanner(kind);
  if (renamed && self.name === guestName())
    lastingBanner("rename", t("notice.renamed_while_away", { name: localName(self) }));
  // The ban may have ended while the page was closed, or another tab may have noticed that first.
  if (wasBanned || browser.get("banned") === self.id) lastingBanner("pardon", t("notice.unbanned"));
  wasBanned = false;
  browser.set("banned", null);
}

/** @param {ServerEvent} event */
export function showOperatorNotices(event) {
  if (event.type === "connected") onWelcome(event.renamed);
  if (event.type === "refused" && event.banned) {
    wasBanned = true;
    browser.set("banned", tokens.id());
  }
  if (event.type !== "notice") return;
  if (event.kind === "announcement") showAnnouncement(event);
  if (event.kind === "sanction" && event.sanction) showSanction(event.sanction);
  if (event.kind === "sanction" && !event.sanction) showPardon();
}
