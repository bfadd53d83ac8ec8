// Keeps track of the player's rooms while they look at another page, and alerts them when a room needs them. The
// connection stays in each room as `away`, so that an invitation stays open but the player is not shown as present.

import { isConcluded } from "../room-logic.js";
import { go, here } from "../site.js";
import { alertPlayer } from "../widgets/attention.js";
import { banner } from "../widgets/banners.js";
import { nameOf } from "../widgets/words.js";
import { ask, ownSeat } from "./server.js";

/** @type {Map<string, {host?: boolean, state?: State}>} */
const rooms = new Map();
/** @type {Set<string>} The rooms whose waiting list the player is on. */
const waitingLists = new Set();

/** @param {string} room */
export function stepAway(room) {
  rooms.set(room, {});
  return ask("watch", { room, away: true }).catch(() => rooms.delete(room));
}

/** @param {string} room */
export const isElsewhere = (room) => rooms.has(room);

/** @param {string} room */
export function comeBack(room) {
  rooms.delete(room);
  banner(room, "");
}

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
 * @param {string} room
 * @param {string} text
 */
export function alertAboutRoom(room, text, label = "Go to the game") {
  banner(room, text, { label, path: `r/${room}` });
  alertPlayer(text);
}

/**
 * Leaves each room unless the player still has a game there, hosts it, is on its waiting list or is replaying one of
 * its games.
 */
export function leaveUnneededRooms() {
  for (const [room, { host, state }] of rooms) {
    if (!state) continue;
    const seated = ownSeat(state.players) !== null;
    const isNeeded = seated ? !isConcluded(state) : host && !state.standing;
    // A game with days for each move goes on with nobody in its room: the server sends its players a `notice`.
    if ((isNeeded && !state.days_per_move) || waitingLists.has(room) || here().startsWith(`g/${room}`)) continue;
    rooms.delete(room);
    ask("leave", { room }).catch(() => undefined);
  }
}

/**
 * @param {State} state
 * @param {State | undefined} before
 */
function alertIfNeeded(state, before) {
  const seat = ownSeat(state.players);
  if (seat === null || !before || before.version === state.version) return;
  const opponent = nameOf(state.players, 1 - seat);
  if (state.turn === seat && state.ply > 0) alertAboutRoom(state.room, `It is your move against ${opponent}.`);
  else if (state.takeback?.[1 - seat]) alertAboutRoom(state.room, `${opponent} asks for a take-back.`);
  else if (state.rematch[1 - seat]) alertAboutRoom(state.room, `${opponent} offers a rematch.`);
  else if (state.result && !before.result) alertAboutRoom(state.room, `Your game against ${opponent} has ended.`);
  else if (state.result) banner(state.room, "");
}

/**
 * Handles a `joined` that the page did not ask for: from the quick-match queue, a waiting list or the TV. Tournament
 * matches are handled in tournaments.js.
 * @param {Joined} joined
 */
function onSentToRoom({ room, seat, tournament }) {
  if (tournament && seat !== null) return;
  const wasWaiting = seat !== null && waitingLists.delete(room);
  if (here() === `r/${room}` || (!wasWaiting && here().startsWith(seat === null ? "tv" : "#match"))) return;
  void stepAway(room);
  if (seat !== null)
    alertAboutRoom(
      room,
      wasWaiting ? "It is your turn at the table." : "You were paired just before you stopped waiting.",
    );
}

/** @param {ServerEvent} event */
export function trackOtherRooms(event) {
  const known = "room" in event && rooms.get(event.room ?? "");
  if (event.type === "connected" && event.again) [...rooms.keys()].forEach(stepAway);
  else if (event.type === "became") [...rooms.keys()].forEach(comeBack);
  else if (event.type === "closed") comeBack(event.room);
  else if (event.type === "line") waitingLists[event.position ? "add" : "delete"](event.room);
  else if (event.type === "joined" && event.id === undefined) onSentToRoom(event);
  else if (event.type === "joined" && known) known.host = event.host;
  else if (event.type === "state" && known) {
    alertIfNeeded(event, known.state);
    known.state = event;
    leaveUnneededRooms();
  }
}
