// The service worker, and this browser's Web Push subscription.

import { browser, urlOf } from "../site.js";
import { fromBase64url, toBase64url } from "./base64url.js";
import { ask, self, tokens } from "./server.js";

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registration;

async function register() {
  const url = urlOf(`assets/worker.js?lang=${document.documentElement.lang}`);
  const trusted = /** @type {any} */ (window).trustedTypes;
  const registered = await navigator.serviceWorker.register(
    trusted?.createPolicy("worker", { createScriptURL: () => url }).createScriptURL("") ?? url,
  );
  // `serviceWorker.ready` would wait for ever, because the worker's scope does not include the page.
  const starting = !registered.active && (registered.installing ?? registered.waiting);
  if (starting)
    await new Promise((resolve) => (starting.onstatechange = () => registered.active && resolve(undefined)));
  return registered;
}

/** Phones show notifications only through a service worker. */
export const worker = () => (registration ??= register());

/** A tab that plays as a separate guest must not take the browser's subscription from its usual player. */
export const canPush = () => Boolean(self.pushKey && self.id) && "PushManager" in window && !tokens.isSeparateGuest();

export const isSubscribed = () => Boolean(browser.get("pushed"));

/** Makes sure that the server has this browser's subscription, for the player who is signed in now. */
export async function subscribe() {
  const { pushManager } = await worker();
  const old = await pushManager.getSubscription();
  const key = old?.options.applicationServerKey;
  if (key && toBase64url(key) !== self.pushKey) await old.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: fromBase64url(self.pushKey),
  });
  const { endpoint = "", keys } = subscription.toJSON();
  // A phone reconnects many times a day, so an unchanged subscription is sent only on the first.
  const sent = [endpoint, tokens.current(), new Date().toDateString()].join();
  if (browser.get("pushed") !== sent) await ask("push", { endpoint, p256dh: keys?.p256dh, auth: keys?.auth });
  browser.set("pushed", sent);
}

export async function unsubscribe() {
  browser.set("pushed", null);
  const subscription = await (await worker()).pushManager?.getSubscription();
  await subscription?.unsubscribe();
  if (subscription) await ask("push", { endpoint: subscription.endpoint, on: false });
}
