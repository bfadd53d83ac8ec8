// Keeps track of the tournaments that the player has entered, and navigates to each of their matches when it starts,
// whichever page is open.

import { go, here } from "../site.js";
import { banner } from "../widgets/banners.js";
import { ask } from "./server.js";

/** @type {Set<string>} */
const entered = new Set();

/** @param {string} tournament */
export const isEntered = (tournament) => entered.has(tournament);

/**
 * @param {string} tournament
 * @param {boolean} plays
 */
export const setEntered = (tournament, plays) => void entered[plays ? "add" : "delete"](tournament);

/** @param {string} tournament */
const attend = (tournament) => ask("follow", { tournament, play: true }).catch(() => undefined);

/** @param {ServerEvent} event */
export function trackTournaments(event) {
  if (event.type === "became") entered.clear();
  if (event.type === "connected" && event.again) entered.forEach(attend);
  if (event.type === "standings" && event.status === "finished") entered.delete(event.tournament);
  if (event.type !== "joined" || !event.tournament || event.seat === null) return;
  if (event.id === undefined && here() !== `r/${event.room}`) {
    banner(event.room, "");
    // A room or the standings is replaced in the history, so that Back does not go through every round.
    go(`r/${event.room}`, /^[rt]\//.test(here()));
  } else if (!entered.has(event.tournament)) {
    entered.add(event.tournament); // The page was loaded in the middle of a match.
    void attend(event.tournament);
  }
}
