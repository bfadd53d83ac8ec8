// Follows the tournaments that the player has entered, and navigates to each of their matches when it starts, whichever
// page is open.

import { go, here } from "../site.js";
import { inbox, watchInbox } from "./inbox.js";
import { ask, server } from "./server.js";

/** @type {Set<string>} The tournaments that take this connection to its games. */
const attended = new Set();

/** @param {string} tournament */
export const isAttended = (tournament) => attended.has(tournament);

function attendEntered() {
  for (const { kind, tournament = "" } of inbox.loaded ? inbox.items : []) {
    if (kind !== "tournament" || attended.has(tournament) || here().endsWith("#wall")) continue;
    attended.add(tournament);
    ask("follow", { tournament, play: true }).catch(() => attended.delete(tournament));
  }
}

export function trackTournaments() {
  server.listen(null, (event) => {
    if (event.type === "connected") attended.clear();
    if (event.type === "standings" && event.status === "finished") attended.delete(event.tournament);
    const isPairing = event.type === "joined" && event.id === undefined && event.tournament && event.seat !== null;
    // A room or the standings is replaced in the history, so that Back does not go through every round.
    if (isPairing && here() !== `r/${event.room}`) go(`r/${event.room}`, /^[rt]\//.test(here()));
  });
  watchInbox(undefined, attendEntered);
}
