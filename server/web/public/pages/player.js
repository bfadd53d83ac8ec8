// A player's page: their rating, the user's score against them, and a button to challenge them. Its URL never changes,
// so players share it to be challenged.

import { t } from "../language/text.js";
import { Refusal } from "../net/connection.js";
import { openRoom } from "../net/elsewhere.js";
import { inbox, watchInbox } from "../net/inbox.js";
import { ask, hasChosenName, self } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { button, fill, flexRow, h, link, showPage } from "../widgets/dom.js";
import { publicLink, shareable } from "../widgets/invitation.js";
import { nameField } from "../widgets/name-field.js";
import { showName } from "../widgets/names.js";
import { roomOptions } from "../widgets/options.js";
import { reportForm } from "../widgets/report.js";
import { deadEnd } from "./dead-end.js";

/** @param {string} id */
export const ownLink = (id) => shareable(t("player.own_link"), publicLink(`p/${id}`));

/**
 * @param {Messages["player"]} card
 * @param {AbortSignal} signal
 */
async function playerActions({ player: { id }, record, blocked = false }, signal) {
  const options = roomOptions("challenge");
  const name = nameField();
  name.show(!hasChosenName());
  const create = () => name.save().then(() => openRoom(signal, "create", { ...options.read(false), opponent: id }));
  const challenge = button(t("player.challenge"), create, { class: "primary" });
  // While a challenge to this player stands, the button leads to it instead of making a second.
  const challenging = h("span");
  watchInbox(signal, () => {
    const open = inbox.items.find(({ opponent }) => opponent === id);
    if (open || !challenge.isConnected)
      fill(challenging, open ? link(t("player.see_challenge"), `r/${open.room}`, "button primary") : challenge);
  });
  const effect = h("p", { class: "faint", role: "status" });
  const show = () => {
    block.textContent = t(blocked ? "person.unblock" : "person.block");
    effect.textContent = blocked ? t("player.blocked") : "";
  };
  const block = button("", async () => {
    await ask("block", { player: id, blocked: !blocked });
    blocked = !blocked;
    show();
  });
  show();
  const score = record.wins + record.losses > 0 ? t("player.score", record) : t("player.not_played");
  const report = await reportForm(id);
  return [h("p", {}, score), flexRow(name.element, challenging, block), effect, options.element, report];
}

/** @type {Page} */
export async function playerPage(view, signal, id = "") {
  const card = await ask("player", { player: id }).catch((why) => {
    if (!(why instanceof Refusal && why.code === "no_such_player")) throw why;
  });
  if (!card) return deadEnd(view, t("player.unknown"), t("player.unknown_why"));
  const { player } = card;
  const presence = h("span");
  /** @param {Messages["player"]} latest */
  const showPresence = ({ online }) => (presence.textContent = online ? t("player.online") : t("player.offline"));
  showPresence(card);
  const poll = () => document.hidden || ask("player", { player: id }).then(showPresence, () => undefined);
  repeatEvery(signal, 10000, poll);
  const rating = player.matches > 0 && t("player.rating", { rating: Math.round(player.rating), count: player.matches });
  const rest = player.id === self.id ? [ownLink(player.id)] : await playerActions(card, signal);
  showPage(view, showName(player, []), h("p", {}, presence, " ", rating), ...rest);
}
