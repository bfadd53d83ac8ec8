// Sounds, and the settings for sounds and notifications.

import { t } from "../language/text.js";
import { browser } from "../site.js";
import { flexRow } from "./dom.js";
import { notificationSwitch } from "./notifications.js";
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

export function alertSettings() {
  const sounds = checkbox(t("settings.sounds"));
  sounds.input.checked = !browser.get("silent");
  sounds.input.addEventListener("change", () => {
    browser.set("silent", sounds.input.checked ? null : "yes");
    sound("turn");
  });
  return flexRow(sounds.element, notificationSwitch());
}
