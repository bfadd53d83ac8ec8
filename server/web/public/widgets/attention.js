// Sounds, and notifications for a player who is looking at another tab.

import { urlOf, browser } from "../site.js";
import { flexRow, notify } from "./dom.js";
import { checkbox } from "./options.js";

/** The notes of each sound, in hertz. */
const tunes = { move: [330], turn: [440, 660], chat: [880], end: [523, 392, 262] };

/** @type {AudioContext | undefined} */
let audio;
// Browsers allow sound only after the user has clicked, tapped or pressed a key.
const startAudio = () => (audio ??= window.AudioContext && new AudioContext())?.resume().catch(() => undefined);
addEventListener("pointerup", startAudio);
addEventListener("keydown", startAudio);

/** @param {keyof typeof tunes} tune */
export function sound(tune) {
  if (audio?.state !== "running" || browser.get("silent")) return;
  for (const [index, frequency] of tunes[tune].entries()) {
    const start = audio.currentTime + index * 0.09;
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.2);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let worker;

/** Registers the service worker, once. Phones show notifications only through a service worker. */
function notifier() {
  const url = urlOf("assets/worker.js");
  const trusted = /** @type {any} */ (window).trustedTypes;
  return (worker ??= navigator.serviceWorker.register(
    trusted?.createPolicy("worker", { createScriptURL: () => url }).createScriptURL("") ?? url,
  ));
}

const mayNotify = () => window.Notification?.permission === "granted" && Boolean(browser.get("notify"));
if (mayNotify()) notifier().catch(() => undefined);

/**
 * Plays a sound. If the tab is hidden, also marks its title and, if the user has opted in, shows a notification.
 * @param {string} text
 */
export function alertPlayer(text) {
  sound("turn");
  if (!document.hidden) return;
  if (!document.title.startsWith("● ")) document.title = `● ${document.title}`;
  if (!mayNotify()) return;
  const options = { body: text, tag: "call", icon: urlOf("assets/icon-192.png") };
  notifier()
    .then((each) => each.showNotification("Marienbad", options))
    .catch(() => undefined);
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = document.title.replace("● ", "");
});

export function alertSettings() {
  const sounds = checkbox("Sounds");
  sounds.input.checked = !browser.get("silent");
  sounds.input.addEventListener("change", () => {
    browser.set("silent", sounds.input.checked ? null : "yes");
    sound("turn");
  });
  const notifications = checkbox("Notify me of my turn");
  notifications.input.checked = mayNotify();
  notifications.input.addEventListener("change", async () => {
    const wanted = notifications.input.checked;
    const allowed = wanted && (await Notification.requestPermission()) === "granted";
    browser.set("notify", allowed ? "yes" : null);
    notifications.input.checked = allowed;
    if (allowed) await notifier().catch(() => undefined);
    else if (wanted) notify("The browser does not allow this site's notifications. Its settings can change that.");
  });
  return flexRow(sounds.element, "Notification" in window && "serviceWorker" in navigator && notifications.element);
}
