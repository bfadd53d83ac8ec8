// Keeps the connection in the player's rooms while they look at another page. It stays there as `away`, so that an
// invitation stays open and a place on a waiting list is served, but the player is not shown as present.

import { go, here } from "../site.js";
import { inbox, isGame, watchInbox } from "./inbox.js";
import { ask, server } from "./server.js";

/** @type {Set<string>} The rooms that the connection is in without showing them. */
const rooms = new Set();

/** @param {string} room */
export function stepAway(room) {
  rooms.add(room);
  return ask("watch", { room, away: true }).catch(() => undefined);
}

/** @param {string} room */
export const isElsewhere = (room) => rooms.has(room);

/**
 * Creates a room and navigates to it. If the user has left the current page before the reply comes, the new room is
 * left instead.
 * @template {"create" | "learn"} Type
 * @param {AbortSignal} signal
 * @param {Type} type
 * @param {Requests[Type]} fields
 */
export async function openRoom(signal, type, fields) {
  const { room } = await ask(type, fields);
  if (signal.aborted) await ask("leave", { room });
  else go(`r/${room}`, false, { opened: true });
}

/**
 * Whether the item would be lost if the player had no connection in its room.
 * @param {InboxItem} item
 */
const needsConnection = ({ kind, days_per_move: days, standing }) =>
  kind === "line" || (kind === "waiting" && !days) || (kind === "hosting" && !standing);

/** @param {InboxItem} item */
const isUnfinished = (item) =>
  needsConnection(item) || ((isGame(item) || item.kind === "between_games") && !item.days_per_move);

function matchInbox() {
  rooms.delete(inbox.shownRoom);
  if (!inbox.loaded) return;
  for (const { room = "" } of inbox.items.filter(needsConnection))
    if (room !== inbox.shownRoom && !rooms.has(room)) void stepAway(room);
  for (const room of rooms) {
    if (inbox.items.some((item) => item.room === room && isUnfinished(item)) || here().startsWith(`g/${room}`))
      continue;
    rooms.delete(room);
    ask("leave", { room }).catch(() => undefined);
  }
}

/**
 * Handles a `joined` that the page did not ask for: from the queue for quick games, a waiting list, a tournament or the TV.
 * It waits for the page's own listeners, which may go to the room or show it.
 * @param {string} room
 */
const stepAwayUnlessShown = (room) => queueMicrotask(() => room === inbox.shownRoom || void stepAway(room));

export function trackOtherRooms() {
  server.listen(null, (event) => {
    if (event.type === "connected") rooms.clear();
    if (event.type === "closed") rooms.delete(event.room);
    if (event.type === "joined" && event.id === undefined) stepAwayUnlessShown(event.room);
  });
  watchInbox(undefined, matchInbox);
}
