// A player's page: their rating, the user's score against them, and a button to challenge them. Its URL never changes,
// so players share it to be challenged.

import { openRoom } from "../net/elsewhere.js";
import { Refusal } from "../net/connection.js";
import { inbox, watchInbox } from "../net/inbox.js";
import { ask, self } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { button, fill, flexRow, h, link, showPage } from "../widgets/dom.js";
import { publicLink, shareable } from "../widgets/invitation.js";
import { roomOptions } from "../widgets/options.js";
import { reportForm } from "../widgets/report.js";
import { showName } from "../widgets/words.js";
import { deadEnd } from "./dead-end.js";

/** @param {string} id */
export const ownLink = (id) => shareable("Whoever has this link can challenge you", publicLink(`p/${id}`));

/**
 * @param {Messages["player"]} card
 * @param {AbortSignal} signal
 */
async function playerActions({ player: { id }, record, blocked = false }, signal) {
  const options = roomOptions(true);
  const challenge = button("Challenge", () => openRoom(signal, "create", { ...options.read(false), opponent: id }), {
    class: "primary",
  });
  // While a challenge to this player stands, the button leads to it instead of making a second.
  const challenging = h("span");
  watchInbox(signal, () => {
    const open = inbox.items.find(({ opponent }) => opponent === id);
    if (open || !challenge.isConnected)
      fill(challenging, open ? link("See your challenge", `r/${open.room}`, "button primary") : challenge);
  });
  const effect = h("p", { class: "faint", role: "status" });
  const show = () => {
    block.textContent = blocked ? "Unblock" : "Block";
    effect.textContent = blocked ? "You get no chat, challenge or quick match from them." : "";
  };
  const block = button("", async () => {
    await ask("block", { player: id, blocked: !blocked });
    blocked = !blocked;
    show();
  });
  show();
  const score =
    record.wins + record.losses > 0
      ? `Against them you have won ${record.wins} and lost ${record.losses}.`
      : "You have not played each other yet.";
  const report = await reportForm(id);
  return [h("p", {}, score), flexRow(challenging, block), effect, options.element, report];
}

/** @type {Page} */
export async function playerPage(view, signal, id = "") {
  const card = await ask("player", { player: id }).catch((why) => {
    if (!(why instanceof Refusal && why.code === "no_such_player")) throw why;
  });
  if (!card) return deadEnd(view, "No such player", "The link is mistyped, or they are no longer known here.");
  const { player } = card;
  const presence = h("span");
  /** @param {Messages["player"]} latest */
  const showPresence = ({ online }) =>
    (presence.textContent = online ? "Online." : "Offline. A challenge by days waits for them.");
  showPresence(card);
  const poll = () => document.hidden || ask("player", { player: id }).then(showPresence, () => undefined);
  repeatEvery(signal, 10000, poll);
  const rating = player.matches ? ` Rating ${Math.round(player.rating)} after ${player.matches} rated matches.` : "";
  const rest = player.id === self.id ? [ownLink(player.id)] : await playerActions(card, signal);
  showPage(view, showName(player, []), h("p", {}, presence, rating), ...rest);
}
