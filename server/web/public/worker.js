// A service worker that focuses the game's tab when the user presses a notification. It intercepts no requests.

const scope = /** @type {any} */ (globalThis);
scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  const focus = (/** @type {{focus(): unknown}[]} */ tabs) => tabs[0]?.focus() ?? scope.clients.openWindow("..");
  event.waitUntil(scope.clients.matchAll({ includeUncontrolled: true }).then(focus));
});
