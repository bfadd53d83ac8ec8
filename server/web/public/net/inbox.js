// The player's inbox: everything that needs them now. The server sends it whole, so nothing here depends on which
// events this page was connected for.

import { ask, askWithRetry, self, server } from "./server.js";

/** `shownRoom` is the room whose board is on the screen. `loaded` is false until this connection has had an inbox. */
export const inbox = { items: /** @type {InboxItem[]} */ ([]), loaded: false, shownRoom: "" };

const changes = new EventTarget();
const announceChange = () => changes.dispatchEvent(new Event("change"));

/**
 * Calls `listener` now, and whenever the inbox or the shown room changes, until `signal` aborts.
 * @param {AbortSignal | undefined} signal
 * @param {() => void} listener
 */
export function watchInbox(signal, listener) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/** @param {string} room */
export function setShownRoom(room) {
  inbox.shownRoom = room;
  announceChange();
}

/** @param {InboxItem} item */
export const isGame = ({ kind }) => kind === "your_turn" || kind === "playing";

/**
 * Whether the item is about something that has happened. It stays until it is marked as seen.
 * @param {InboxItem} item
 */
export const isNews = ({ kind }) => ["result", "declined", "lapsed", "chat"].includes(kind);

/** @param {InboxItem} item */
export function markSeen(item) {
  inbox.items = inbox.items.filter((each) => each !== item);
  ask("seen", { room: item.room ?? "", chat: item.kind === "chat", game: item.game }).catch(() => undefined);
  queueMicrotask(announceChange);
}

export async function reloadInbox() {
  if (self.id) return void (await askWithRetry(new AbortController().signal, "inbox", {}).catch(() => undefined));
  // A visitor with no identity has an empty inbox. It arrives after the event that asked for it, as a real one would.
  await Promise.resolve();
  [inbox.items, inbox.loaded] = [[], true];
  announceChange();
}

export function followInbox() {
  server.listen(null, (event) => {
    if (event.type === "connected") {
      inbox.loaded = false;
      void reloadInbox();
    } else if (event.type === "inbox") {
      const all = [...event.items, ...(event.others ?? [])];
      inbox.items = all.map((item) => ({ ...item, due: performance.now() + (item.in_ms ?? Infinity) }));
      inbox.loaded = true;
      announceChange();
    } else if (event.type === "became" || event.type === "refused") {
      [inbox.items, inbox.loaded] = [[], false];
      announceChange();
    }
  });
  // A phone's timers can stop while it sleeps, so the countdowns are fetched again.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && inbox.items.some(({ due }) => due < Infinity)) void reloadInbox();
    announceChange();
  });
}
