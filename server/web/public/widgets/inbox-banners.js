// Shows the inbox on every page: a banner for each of the most urgent items, the mark in the title, and an alert when
// something new arrives.

import { t } from "../language/text.js";
import { inbox, isGame, isNews, markSeen, watchInbox } from "../net/inbox.js";
import { here } from "../site.js";
import { sound } from "./attention.js";
import { dismissButton } from "./banners.js";
import { fill, h, ignoreTapsBriefly, link, markTitle, setText } from "./dom.js";
import { isRunningOut, showCountdown, showItem } from "./inbox-words.js";
import { notifyIfHidden } from "./notifications.js";

const container = /** @type {HTMLElement} */ (document.getElementById("inbox"));

/**
 * What the page remembers about an item, for as long as it is in the inbox. A banner that is dismissed comes back once,
 * when its countdown starts.
 * @typedef {{hasBegun: boolean, dismissed?: "calm" | "urgent", banner?: HTMLElement}} Memo
 * @type {Map<string, Memo>}
 */
let memos = new Map();
/** @type {Set<string> | undefined} The games that were in the last inbox. Undefined until there has been one. */
let games;
let ticking = 0;

/** @param {InboxItem} item */
const keyOf = ({ kind, room, tournament, game, rows, unread }) => [kind, room ?? tournament, game, rows, unread].join();
/** @param {InboxItem} item */
const gameOf = ({ room, game }) => `${room}/${game}`;
/** @param {InboxItem} item */
const memoOf = (item) => memos.get(keyOf(item)) ?? { hasBegun: false };
/** @param {InboxItem} item */
const isOnScreen = ({ room, tournament }) => (room ? room === inbox.shownRoom : here().startsWith(`t/${tournament}`));

/**
 * Whether the item asks for the player's attention. A bot does not mind waiting.
 * @param {InboxItem} item
 */
function isCall(item) {
  if (isGame(item)) return !item.from?.bot && (item.kind === "your_turn" || memoOf(item).hasBegun);
  return isNews(item) || item.kind === "challenge" || item.kind === "offer";
}

/**
 * A room on the screen shows its own turn, clock, offers and chat. The page keeps a room that waits open by itself.
 * @param {InboxItem} item
 */
function needsBanner(item) {
  const isDismissed = memoOf(item).dismissed === "urgent" || (memoOf(item).dismissed && !isRunningOut(item));
  if (isDismissed) return false;
  const isKeptOpen = item.reason === "absent" && ["waiting", "line"].includes(item.kind);
  if (!isOnScreen(item)) return isCall(item) || (isRunningOut(item) && !isKeptOpen);
  return isNews(item) && item.kind !== "chat";
}

/** @param {InboxItem} item */
function linkFor({ kind, room, tournament, game }) {
  const look = "button primary";
  if (kind === "declined" || kind === "lapsed") return undefined;
  if (kind === "result") return link(t("action.review"), `g/${room}/${game}`, look);
  if (kind === "tournament") return link(t("banner.see"), `t/${tournament}`, look);
  if (kind === "chat") return link(t("banner.read"), `r/${room}`, look);
  // A phone shows the short label, to leave the width to the sentence.
  const [short, full] =
    kind === "challenge"
      ? [t("banner.challenge_short"), t("banner.challenge")]
      : [t("banner.game_short"), t("banner.game")];
  const labels = [
    h("span", { class: "narrow-only", "aria-hidden": "true" }, short),
    h("span", { class: "wide-only" }, full),
  ];
  return fill(link("", `r/${room}`, look), ...labels);
}

/** @param {InboxItem} item */
function makeBanner(item) {
  // The countdown is silent, or a screen reader would read it out every second.
  const timer = h("span", { class: "countdown", role: "timer", "aria-live": "off" });
  const dismiss = () => {
    memoOf(item).dismissed = isRunningOut(item) ? "urgent" : "calm";
    if (isNews(item)) markSeen(item);
    draw();
  };
  const onward = linkFor(item);
  if (item.kind === "result") onward?.addEventListener("click", dismiss);
  const text = h("span", { class: "says" }, showItem(item, memoOf(item).hasBegun), " ", timer);
  return h("p", {}, text, onward, dismissButton(dismiss));
}

function draw() {
  const wanted = inbox.items
    .filter(needsBanner)
    .sort((one, another) => Number(isRunningOut(another)) - Number(isRunningOut(one)));
  const isRedundant = (/** @type {InboxItem} */ item) =>
    item.kind === "chat" && wanted.some((each) => each !== item && each.room === item.room);
  const banners = wanted
    .filter((item) => !isRedundant(item))
    .slice(0, inbox.shownRoom ? 1 : 2)
    .map((item) => {
      const banner = (memoOf(item).banner ??= makeBanner(item));
      setText(
        /** @type {Element} */ (banner.querySelector(".countdown")),
        isRunningOut(item) ? showCountdown(item) : "",
      );
      return banner;
    });
  const before = [...container.children];
  if (banners.length !== before.length || banners.some((each, index) => each !== before[index])) {
    if (before.length > 0) ignoreTapsBriefly(container);
    fill(container, ...banners);
  }
  markTitle(inbox.items.some((item) => isCall(item) && (document.hidden || !isOnScreen(item))));
  clearTimeout(ticking);
  if (inbox.items.some(({ due }) => due < Infinity)) ticking = setTimeout(draw, wanted.some(isRunningOut) ? 250 : 5000);
}

/** @param {InboxItem} item */
function alertAbout(item) {
  if (!isOnScreen(item) || item.kind === "offer") sound("turn");
  notifyIfHidden(showItem(item, memoOf(item).hasBegun), item.room ?? "", isOnScreen(item));
}

function update() {
  const before = memos;
  const isNew = (/** @type {InboxItem} */ item) => !before.has(keyOf(item));
  /** @param {InboxItem} item */
  const remember = (item) => {
    const memo = before.get(keyOf(item)) ?? { hasBegun: isGame(item) && games?.has(gameOf(item)) === false };
    if (isOnScreen(item) && !document.hidden) memo.hasBegun = false;
    return /** @type {const} */ ([keyOf(item), memo]);
  };
  memos = new Map(inbox.items.map(remember));
  const arrival = games && inbox.items.find((item) => isNew(item) && isCall(item));
  if (arrival) alertAbout(arrival);
  if (inbox.loaded) games = new Set(inbox.items.filter(isGame).map(gameOf));
  else if (inbox.items.length === 0) games = undefined;
  draw();
}

export const showInboxBanners = () => watchInbox(undefined, update);
