// The names of players whom the server has named only by their id.

import { ask } from "./server.js";

/** @type {Map<string, Person | undefined>} */
const known = new Map();

/**
 * The player with this id, if they have been fetched. Otherwise this fetches them, and then calls `whenKnown`.
 * @param {string | undefined} id
 * @param {() => void} whenKnown
 */
export function lookUp(id, whenKnown) {
  if (!id || known.get(id)) return known.get(id ?? "");
  ask("player", { player: id })
    .then(({ player }) => known.set(id, player))
    .then(whenKnown, () => undefined);
  return undefined;
}
