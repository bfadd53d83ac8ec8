// What the server tells this player about their games, on whatever page they are.

import { here } from "../site.js";
import { call } from "../widgets/attention.js";
import { banner } from "../widgets/banners.js";
import { notify } from "../widgets/dom.js";
import { nameAmong } from "../widgets/words.js";
import { ask, server } from "./server.js";

/** @param {Notice} notice */
function show({ kind, room = "", from }) {
  const name = nameAmong(from, []);
  const against = from ? ` against ${name}` : "";
  /** @type {Partial<Record<Notice["kind"], [string, string]>>} */
  const calls = {
    started: [`Your game${against} has begun.`, "Go to the game"],
    your_turn: [`It is your move${against}.`, "Go to the game"],
    challenge: [`${name} challenges you.`, "See the challenge"],
  };
  const [text, label] = calls[kind] ?? [];
  if (text && label && here() !== `r/${room}`) {
    banner(room, text, { label, path: `r/${room}` });
    call(text);
  }
  if (kind === "withdrawn") banner(room, "");
  if (kind === "declined") notify(`${name} has declined.`);
}

/** A challenge that came while this page was not connected. Home lists them anyway. */
async function catchUp() {
  if (!here()) return;
  const { challenges } = await ask("games", {});
  for (const { room, players } of challenges) show({ kind: "challenge", room, from: players[0] });
}

export function watchNotices() {
  server.listen(null, (event) => {
    if (event.type === "notice") show(event);
    if (event.type === "connected") catchUp().catch(() => undefined);
  });
}
