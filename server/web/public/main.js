// The entry point: shows the page that the URL names, and starts the connection.

import { keyIn } from "./codes.js";
import { loadLanguage, preferredLanguage } from "./language/choice.js";
import { t } from "./language/text.js";
import { trackOtherRooms } from "./net/elsewhere.js";
import { followInbox, setShownRoom } from "./net/inbox.js";
import { showOperatorNotices } from "./net/operator-notices.js";
import { server, tokens } from "./net/server.js";
import { trackTournaments } from "./net/tournaments.js";
import { dailyPage } from "./pages/daily.js";
import { deadEnd, lostPage } from "./pages/dead-end.js";
import { homePage } from "./pages/home.js";
import { identityPage, signInLinkPage } from "./pages/identity.js";
import { lessonPage, lessonsPage } from "./pages/lessons.js";
import { morePage } from "./pages/more.js";
import { playerPage } from "./pages/player.js";
import { queuePage } from "./pages/queue.js";
import { gamesPage, leaderboardPage } from "./pages/records.js";
import { refusedPage } from "./pages/refused.js";
import { replayPage } from "./pages/replay.js";
import { roomPage } from "./pages/room.js";
import { tournamentGamesPage } from "./pages/tournament-games.js";
import { tournamentsPage } from "./pages/tournaments.js";
import { tournamentPage } from "./pages/tournament.js";
import { tvPage } from "./pages/tv.js";
import { wallPage } from "./pages/wall.js";
import { go, here, isInstalledOnApple, tab, urlOf } from "./site.js";
import { clearBanners, lastingBanner, linkBanner } from "./widgets/banners.js";
import { clearNotice, fill, h, link, notify, setTitle } from "./widgets/dom.js";
import { showInboxBanners } from "./widgets/inbox-banners.js";
import { keepNotificationsCurrent } from "./widgets/notifications.js";

/** @type {Page} */
async function adminPage(view, signal) {
  const page = await import("./admin/page.js").catch(() => undefined);
  if (page) return page.adminPage(view, signal);
  const advice = t("operator.no_key");
  deadEnd(view, t("operator.no_page"), advice);
}

/** @type {[RegExp, Page, TextKey?][]} Each with its title, unless the page sets its own. */
const routes = [
  [/^r\/([0-9A-HJKMNP-TV-Z]{8})$/, roomPage],
  [/^g\/([0-9A-HJKMNP-TV-Z]{8})\/(\d+)(?:#(\d+))?$/, replayPage, "replay.title"],
  [/^p\/(p[0-9a-z]{12})(?![0-9a-z])/i, playerPage, "player.title"],
  [/^t\/([0-9A-HJKMNP-TV-Z]{8})$/, tournamentPage, "tournament.title"],
  [/^t\/([0-9A-HJKMNP-TV-Z]{8})#wall$/, wallPage, "tournament.title"],
  [/^t\/([0-9A-HJKMNP-TV-Z]{8})#(?:games|(p\w{12}))$/, tournamentGamesPage, "tournament.title"],
  [/^#tournaments$/, tournamentsPage, "tournaments.title"],
  [/^tv\/?(#wall)?$/, tvPage, "nav.tv"],
  [/^daily\/?$/, dailyPage, "daily.title"],
  [/^admin\/?$/, adminPage, "operator.title"],
  [/^#more$/, morePage, "more.title"],
  [/^#learn$/, lessonsPage, "lessons.title"],
  [/^#learn\/([\w-]+)$/, lessonPage, "lessons.title"],
  [/^#games$/, gamesPage, "games.title"],
  [/^#leaderboard$/, leaderboardPage, "leaderboard.title"],
  [/^#you$/, identityPage, "nav.you"],
  [/^#link=(.*)$/, signInLinkPage, "sign_in.action"],
  [/^#match(-rated)?$/, queuePage, "queue.title"],
  [/^([^#].*)/, lostPage],
  [/^/, homePage],
];

/** @type {[string, TextKey][]} */
const siteLinks = [
  ["tv", "nav.tv"],
  ["#learn", "nav.learn"],
  ["#games", "nav.games"],
  ["#you", "nav.you"],
];

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
let current = new AbortController();
/** @type {Extract<ServerEvent, {type: "refused"}> | undefined} Set while the server refuses this browser's `hello`. */
let refusal;

/** Moves the key of an operator's link into the tab's storage, so that it stays out of the address bar and the history. */
function takeOperatorKey() {
  const link = /^admin\/?#key=.*/.exec(here());
  if (!link) return;
  tab.set("operator", keyIn(link[0]));
  history.replaceState({}, "", urlOf("admin"));
}

async function route() {
  takeOperatorKey();
  current.abort();
  current = new AbortController();
  const { signal } = current;
  // Each page gets a new element, so that a page which finishes loading after the user has left cannot draw over the
  // next.
  const view = h("div");
  fill(main, view);
  if (refusal) return refusedPage(view, signal, refusal);
  const path = here();
  setShownRoom(/^r\/(\w+)$/.exec(path)?.[1] ?? "");
  const [pattern, page, title] = /** @type {(typeof routes)[number]} */ (routes.find(([each]) => each.test(path)));
  server.pingsSlowly = page === homePage;
  setTitle(title ? t(title) : "");
  try {
    await page(view, signal, ...(pattern.exec(path) ?? []).slice(1));
  } catch (why) {
    if (!signal.aborted) deadEnd(view, t("page.failed"), /** @type {Error} */ (why).message);
  }
}

// The links in index.html are relative, and navigation changes the URL that they resolve against, so make them
// absolute.
for (const each of document.querySelectorAll("a, link:not([rel=stylesheet])")) {
  each.setAttribute("href", /** @type {HTMLAnchorElement} */ (each).href);
}

document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  if (!anchor || anchor.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(anchor.href);
});

// In a Japanese, Chinese or Korean input method, Enter confirms a word, and must not also submit the field. Safari
// ends the composition before this event, and marks the event only by its key code.
const inputMethodKeyCode = 229;
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === inputMethodKeyCode)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

let whyOffline = "";
server.listen(null, (event) => {
  if (event.type === "offline") notify((whyOffline = event.why), true);
  if (event.type === "connected" || event.type === "refused") clearNotice(whyOffline);
  if (event.type === "refused") {
    const isNews = event.banned !== refusal?.banned;
    refusal = event;
    if (isNews) clearBanners();
    if (isNews) void route();
  }
  if (event.type === "connected" && refusal) {
    refusal = undefined;
    void route();
  }
  if (event.type !== "became") return;
  lastingBanner("identity", event.why === "chosen" ? "" : t(`became.${event.why}`));
  if (event.redraw) void route();
});

// Notices and banners lie over an edge of the screen. The CSS uses their height to keep other things clear of them.
const messages = /** @type {HTMLElement} */ (document.getElementById("messages"));
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--messages", `${messages.offsetHeight}px`),
).observe(messages);

/** Everything that needs the catalogue, or could lead to something that does. */
function start() {
  const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));
  fill(nav, ...siteLinks.map(([path, label]) => link(t(label), path, ""))).ariaLabel = t("nav.label");
  // An installed page cannot see the token that Safari has.
  if (isInstalledOnApple && !tokens.current())
    linkBanner("installed", t("sign_in.played_before"), { label: t("sign_in.action"), path: "#you" });

  addEventListener("popstate", () => {
    void route();
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  addEventListener("online", () => server.wake());
  addEventListener("storage", () => server.follow());
  document.addEventListener("visibilitychange", () => document.hidden || server.wake());
  followInbox();
  trackOtherRooms();
  trackTournaments();
  showInboxBanners();
  keepNotificationsCurrent();
  server.listen(null, showOperatorNotices);
  server.connect();
  void route();
}

// The operator's page is in English, and so are the parts that it shares with the other pages.
void loadLanguage(/^admin\b/.test(here()) ? "en" : preferredLanguage()).then(start);
