// Shows the server's notices about the player's games, whichever page is open.

import { here } from "../site.js";
import { banner } from "../widgets/banners.js";
import { notify } from "../widgets/dom.js";
import { nameAmong } from "../widgets/words.js";
import { alertAboutRoom } from "./elsewhere.js";
import { ask } from "./server.js";

/** @param {Notice} notice */
function show({ kind, room = "", from }) {
  const name = nameAmong(from, []);
  const against = from ? ` against ${name}` : "";
  if (here() !== `r/${room}`) {
    if (kind === "started") alertAboutRoom(room, `Your game${against} has begun.`);
    if (kind === "your_turn") alertAboutRoom(room, `It is your move${against}.`);
    if (kind === "challenge") alertAboutRoom(room, `${name} challenges you.`, "See the challenge");
  }
  if (kind === "withdrawn") banner(room, "");
  if (kind === "declined") notify(`${name} has declined.`);
}

/** Shows the challenges that came while the page was not connected. The home page lists them itself. */
async function showMissedChallenges() {
  if (!here()) return;
  const { challenges } = await ask("games", {});
  for (const { room, players } of challenges) show({ kind: "challenge", room, from: players[0] });
}

/** @param {ServerEvent} event */
export function showGameNotices(event) {
  if (event.type === "notice") show(event);
  if (event.type === "connected") showMissedChallenges().catch(() => undefined);
}
