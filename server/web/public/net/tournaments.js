// Follows the tournaments that the player has entered, and navigates to each of their matches when it starts, whichever
// page is open. Only the wall is never left: there, the inbox's banner offers the game instead.

import { go, here } from "../site.js";
import { inbox, watchInbox } from "./inbox.js";
import { ask, server } from "./server.js";

/** @type {Map<string, LiveStandings | undefined>} The tournaments that take this connection to its games. */
const attended = new Map();
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {string} tournament */
export const isAttended = (tournament) => attended.has(tournament);
/** @param {string} tournament */
export const latestStandingsOf = (tournament) => attended.get(tournament);

const entered = () => inbox.items.filter(({ kind }) => kind === "tournament");

function attendEntered() {
  for (const { tournament = "" } of inbox.loaded ? entered() : []) {
    if (attended.has(tournament)) continue;
    attended.set(tournament, undefined);
    ask("follow", { tournament, play: true }).catch(() => attended.delete(tournament));
  }
}

/** Stops a phone from locking itself while its owner waits for a round. Browsers allow this only over HTTPS. */
function keepScreenOn() {
  if (!document.hidden && entered().some(({ started, paused }) => started && !paused)) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    void wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/** A locked phone may stay connected, so that the server takes its owner for idle. They play on when they unlock it. */
async function resumeAfterSleep() {
  for (const { tournament = "" } of document.hidden ? [] : entered()) {
    const { you } = await ask("standings", { tournament });
    if (you?.pause === "idle") await ask("enter", { tournament });
  }
}

export function trackTournaments() {
  server.listen(null, (event) => {
    if (event.type === "connected") attended.clear();
    if (event.type === "standings" && attended.has(event.tournament)) {
      attended.set(event.tournament, { ...event, readAt: performance.now() });
      if (event.status === "finished") attended.delete(event.tournament);
    }
    const isPairing = event.type === "joined" && event.id === undefined && event.tournament && event.seat !== null;
    // A room or the standings is replaced in the history, so that Back does not go through every round.
    if (isPairing && here() !== `r/${event.room}` && !here().endsWith("#wall"))
      go(`r/${event.room}`, /^[rt]\//.test(here()));
  });
  document.addEventListener("visibilitychange", () => resumeAfterSleep().catch(() => undefined));
  watchInbox(undefined, attendEntered);
  watchInbox(undefined, keepScreenOn);
}
