// Brings the game's tab forward when its notification is pressed. It serves no request.

const scope = /** @type {any} */ (globalThis);
scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  const focus = (/** @type {{focus(): unknown}[]} */ tabs) => tabs[0]?.focus() ?? scope.clients.openWindow("..");
  event.waitUntil(scope.clients.matchAll({ includeUncontrolled: true }).then(focus));
});
