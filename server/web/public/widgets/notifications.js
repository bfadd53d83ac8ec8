// System notifications, for a player who has asked for them. The server pushes them even while the page is closed. A
// hidden tab shows them by itself for the room that it is in, and for every room if the server has no push.

import { sentences, t } from "../language/text.js";
import { canPush, isSubscribed, subscribe, unsubscribe, worker } from "../net/push.js";
import { server } from "../net/server.js";
import { browser, isInstalledOnApple } from "../site.js";
import { button, guarded, notify } from "./dom.js";
import { checkbox } from "./options.js";

/** An iPhone suspends a hidden page at once, so there only push works. */
const isPossible = () => "Notification" in window && "serviceWorker" in navigator && (canPush() || !isInstalledOnApple);
const isWanted = () => window.Notification?.permission === "granted" && Boolean(browser.get("notify"));

/**
 * @param {string} text
 * @param {string} room
 * @param {boolean} isPresent Whether this tab is in the room, in which case the server pushes nothing.
 */
export function notifyIfHidden(text, room, isPresent) {
  if (!document.hidden || !isWanted() || (isSubscribed() && !isPresent)) return;
  worker()
    .then(({ active }) => active?.postMessage({ text, room }))
    .catch(() => undefined);
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") throw new Error(t("settings.notifications_denied"));
  browser.set("notify", "yes");
  await worker();
  if (canPush())
    await subscribe().catch((why) => {
      throw new Error(sentences(t("settings.notified_while_open"), why.message));
    });
}

export function notificationSwitch() {
  if (!isPossible()) return undefined;
  const { input, element } = checkbox(t("settings.notify"));
  input.checked = isWanted();
  const turnOff = () => {
    browser.set("notify", null);
    return unsubscribe();
  };
  input.addEventListener(
    "change",
    guarded(() => (input.checked ? turnOn() : turnOff()).finally(() => (input.checked = isWanted()))),
  );
  return element;
}

/** For a host who is about to leave the page to send the link. */
export function notifyMeButton() {
  if (!isPossible() || !canPush() || isWanted()) return undefined;
  const element = button(t("invite.notify"), async () => {
    await turnOn();
    element.remove();
    notify(t("invite.will_notify"));
  });
  return element;
}

/** Renews the subscription after each `welcome`, and clears the notifications once the player is back. */
export function keepNotificationsCurrent() {
  const clear = async () => {
    if (document.hidden || !isWanted()) return;
    for (const each of await (await worker()).getNotifications()) each.close();
  };
  document.addEventListener("visibilitychange", () => clear().catch(() => undefined));
  clear().catch(() => undefined);
  server.listen(null, (event) => {
    if (event.type !== "connected" || !isWanted()) return;
    if (canPush()) subscribe().catch(() => browser.set("pushed", null));
    else if (!server.self.pushKey) browser.set("pushed", null);
  });
}
