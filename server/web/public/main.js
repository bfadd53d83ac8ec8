// Shows the page that the address names.

import { connect } from "./net/connection.js";
import { fill, h } from "./widgets/dom.js";
import { homePage } from "./pages/home.js";
import { identityPage } from "./pages/identity.js";
import { lessonsPage } from "./pages/lessons.js";
import { matchPage } from "./pages/queue.js";
import { gamesPage, leaderboardPage } from "./pages/records.js";
import { replayPage } from "./pages/replay.js";
import { deadEnd, go, root } from "./site.js";
import { tablePage } from "./pages/room.js";

/** @type {[RegExp, Page, string][]} */
const routes = [
  [/^r\/([^/#]+)/, tablePage, "Room"],
  [/^g\/([^/#]+)\/([^/#]+)/, replayPage, "Replay"],
  [/^#learn$/, lessonsPage, "Lessons"],
  [/^#games$/, gamesPage, "Your games"],
  [/^#leaderboard$/, leaderboardPage, "Leaderboard"],
  [/^#you$/, identityPage, "You"],
  [/^#match(-rated)?$/, matchPage, "Looking for an opponent"],
  [/^/, homePage, ""],
];

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
let current = new AbortController();

async function route() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  // Each page has an element of its own, so one that finishes loading late draws where nobody sees.
  const view = h("div");
  fill(main, view);
  const path = location.pathname.slice(root.pathname.length) + location.hash;
  const [pattern, page, title] = /** @type {(typeof routes)[number]} */ (routes.find(([each]) => each.test(path)));
  document.title = title ? `${title} · Marienbad` : "Marienbad";
  try {
    await page(view, signal, ...(pattern.exec(path) ?? []).slice(1).map((part) => part && decodeURIComponent(part)));
  } catch (why) {
    if (!signal.aborted) deadEnd(view, "That did not work", /** @type {Error} */ (why).message);
  }
}

// The links of the document are relative to the address that it was loaded at, and that address will change.
for (const each of document.querySelectorAll("a, link[rel=icon]")) {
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

connect();
void route();
