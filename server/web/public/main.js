// The entry point: shows the page that the URL names, and starts the connection.

import { keyIn } from "./codes.js";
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
import { playerPage } from "./pages/player.js";
import { queuePage } from "./pages/queue.js";
import { gamesPage, leaderboardPage } from "./pages/records.js";
import { refusedPage } from "./pages/refused.js";
import { replayPage } from "./pages/replay.js";
import { roomPage } from "./pages/room.js";
import { tournamentPage } from "./pages/tournament.js";
import { tournamentGamesPage } from "./pages/tournament-games.js";
import { tournamentsPage } from "./pages/tournaments.js";
import { tvPage } from "./pages/tv.js";
import { wallPage } from "./pages/wall.js";
import { go, here, isInstalledOnApple, tab, urlOf } from "./site.js";
import { clearBanners, lastingBanner, linkBanner } from "./widgets/banners.js";
import { fill, h, notify, clearNotice, setTitle } from "./widgets/dom.js";
import { showInboxBanners } from "./widgets/inbox-banners.js";
import { keepNotificationsCurrent } from "./widgets/notifications.js";

/** @type {Page} */
async function adminPage(view, signal) {
  const page = await import("./admin/page.js").catch(() => undefined);
  if (page) return page.adminPage(view, signal);
  const advice = "The server has no operator's key, or cannot be reached. To make a key, run this on the server:";
  deadEnd(view, "No operator's page", `${advice} marienbad-server operator-link`);
}

/** @type {[RegExp, Page, string][]} */
const routes = [
  [/^r\/([0-9A-HJKMNP-TV-Z]{8})$/, roomPage, "Room"],
  [/^g\/([0-9A-HJKMNP-TV-Z]{8})\/(\d+)(?:#(\d+))?$/, replayPage, "Replay"],
  [/^p\/(p[0-9a-z]{12})(?![0-9a-z])/i, playerPage, "Player"],
  [/^t\/([0-9A-HJKMNP-TV-Z]{8})$/, tournamentPage, "Tournament"],
  [/^t\/([0-9A-HJKMNP-TV-Z]{8})#wall$/, wallPage, "Tournament"],
  [/^t\/([0-9A-HJKMNP-TV-Z]{8})#(?:games|(p\w{12}))$/, tournamentGamesPage, "Games"],
  [/^#tournaments$/, tournamentsPage, "Tournaments"],
  [/^tv\/?(#wall)?$/, tvPage, "TV"],
  [/^daily\/?$/, dailyPage, "The board of the day"],
  [/^admin\/?$/, adminPage, "Operator"],
  [/^#learn$/, lessonsPage, "Lessons"],
  [/^#learn\/([\w-]+)$/, lessonPage, "Lesson"],
  [/^#games$/, gamesPage, "Your games"],
  [/^#leaderboard$/, leaderboardPage, "Leaderboard"],
  [/^#you$/, identityPage, "You"],
  [/^#link=(.*)$/, signInLinkPage, "Sign in"],
  [/^#match(-rated)?$/, queuePage, "Looking for an opponent"],
  [/^([^#].*)/, lostPage, ""],
  [/^/, homePage, ""],
];

/** @type {Record<IdentityChange, string>} */
const changes = {
  signed_out: "This device was signed out, and is now a new guest. A code from your other device signs it in again.",
  forgotten:
    "The server no longer knows who this browser was: it was signed out, deleted, or unused for long. You are a new guest.",
  deleted: "Your identity is deleted. You are now a new guest.",
  followed: "Another tab has changed who this browser is, and this one has followed.",
  chosen: "",
};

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
  setTitle(title);
  try {
    await page(view, signal, ...(pattern.exec(path) ?? []).slice(1));
  } catch (why) {
    if (!signal.aborted) deadEnd(view, "That did not work", /** @type {Error} */ (why).message);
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

addEventListener("popstate", () => {
  void route();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});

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
  lastingBanner("identity", changes[event.why]);
  if (event.redraw) void route();
});
addEventListener("online", () => server.wake());
addEventListener("storage", () => server.follow());
document.addEventListener("visibilitychange", () => document.hidden || server.wake());

// The footer's notices and banners cover the bottom of the screen. The CSS uses their height to keep the move button,
// the end of the page and anything scrolled into view above them.
const messages = /** @type {HTMLElement} */ (document.getElementById("messages"));
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--messages", `${messages.offsetHeight}px`),
).observe(messages);

// An installed page cannot see the token that Safari has.
if (isInstalledOnApple && !tokens.current())
  linkBanner("installed", "Have you played here before? Sign in to be the same player.", {
    label: "Sign in",
    path: "#you",
  });

followInbox();
trackOtherRooms();
trackTournaments();
showInboxBanners();
keepNotificationsCurrent();
server.listen(null, showOperatorNotices);
server.connect();
void route();
