// The service worker, which shows notifications and opens their games. It intercepts no requests.

import { notificationText } from "./language/from-server.js";
import { useCatalogue } from "./language/text.js";

const scope = /** @type {any} */ (globalThis);
const language = new URLSearchParams(location.search).get("lang") ?? "en";

/**
 * The server's pushes are in English. If the catalogue cannot be fetched in time, they stay so.
 * @param {{text: string, reason?: string, name?: string}} news
 */
async function translate(news) {
  if (!news.reason || language === "en") return news.text;
  try {
    const response = await fetch(`languages/${encodeURIComponent(language)}.json`, {
      signal: AbortSignal.timeout(3000),
    });
    useCatalogue(await response.json(), language);
    return notificationText(news);
  } catch {
    return news.text;
  }
}

/** @param {{text: string, room?: string, tournament?: string}} news From the server's push, or from a hidden tab. */
async function show(news) {
  const path = news.room ? `r/${news.room}` : `t/${news.tournament}`;
  const body = await translate(news);
  // A notification that replaces another makes no sound, and not every browser has `renotify` to change that.
  for (const earlier of await scope.registration.getNotifications({ tag: path })) earlier.close();
  const data = new URL(`../${path}`, location.href).href;
  await scope.registration.showNotification("Marienbad", {
    body,
    tag: path,
    renotify: true,
    icon: "icon-192.png",
    data,
  });
}

/** @param {string} url */
async function focusOrOpen(url) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const tabs = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((each) => each.url === url)?.focus() ?? scope.clients.openWindow(url));
}

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(show(event.data.json())));
scope.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(show(event.data)));
scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(focusOrOpen(event.notification.data));
});
