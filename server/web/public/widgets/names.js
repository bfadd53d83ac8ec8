// Players' names, as elements and as text.

import { localName } from "../language/from-server.js";
import { isolate, phrase, t } from "../language/text.js";
import { nameSuffix } from "../room-logic.js";
import { urlOf } from "../site.js";
import { h } from "./dom.js";

/** @typedef {(player: Named | null | undefined, peopleShown: (Named | null)[]) => HTMLElement} DrawName */

/** @type {(player: Named, peopleShown: (Named | null)[]) => string} */
const suffixOf = (player, peopleShown) => nameSuffix(player, peopleShown, (role) => t(`role.${role}`));

/**
 * A player's name as an element. `bdi` stops a right-to-left name from reordering the text around it. Only the server's
 * own bots get the "bot" tag. `peopleShown` are the people on the same screen, so that equal names can be told apart.
 * @type {DrawName}
 */
export function showName(player, peopleShown) {
  if (!player) return h("span", { class: "faint" }, t("name.free_seat"));
  if (player.bot) return h("span", {}, t(`level.${player.bot}`), " ", h("span", { class: "tag" }, t("name.bot_tag")));
  return h("span", {}, h("bdi", {}, localName(player)), suffixOf(player, peopleShown));
}

/**
 * Bots and deleted players have no page.
 * @param {Named} player
 */
export const hasPage = (player) => player.id.startsWith("p");

/**
 * Like `showName`, but links to the player's page if there is one.
 * @type {DrawName}
 */
export const linkName = (player, peopleShown) =>
  player && hasPage(player)
    ? h("a", { href: urlOf(`p/${player.id}`) }, showName(player, peopleShown))
    : showName(player, peopleShown);

/**
 * A player's name as a string.
 * @param {Named | null | undefined} player
 * @param {(Named | null)[]} peopleShown
 */
export const nameAmong = (player, peopleShown) =>
  player ? isolate(localName(player)) + suffixOf(player, peopleShown) : t("name.nobody");

/**
 * @param {Players} players
 * @param {number} seat
 */
export const nameOf = (players, seat) => nameAmong(players[seat], players);

/**
 * @param {Players} players
 * @param {(Named | null)[]} [peopleShown]
 */
export const versus = (players, peopleShown = players) =>
  phrase("name.versus", { first: showName(players[0], peopleShown), second: showName(players[1], peopleShown) });
