// Who is in a room, with a button for its host to remove each of them. The list is fetched only while it is open.

import { ask, self } from "../net/server.js";
import { confirmButton, entry, fill, h } from "./dom.js";
import { linkName } from "./words.js";

/** @param {string} room */
export function peopleList(room) {
  /** @type {RoomSnapshot | undefined} */
  let latest;
  let shown = "";
  const list = h("ul", { class: "entries" });
  const details = h("details", {}, h("summary", {}, "Who is here"), list);

  async function load() {
    const page = details.open && (await ask("who", { room }).catch(() => undefined));
    // Redrawing an unchanged list would reset a Remove button that is waiting for its second press.
    if (!page || shown === JSON.stringify([page.people, page.total])) return;
    shown = JSON.stringify([page.people, page.total]);
    const entries = page.people.map((person) => {
      const role =
        person.seat !== null ? "playing" : person.position ? `number ${person.position} in line` : "watching";
      const remove = confirmButton("Remove", "Really remove?", () => ask("remove", { room, player: person.id }));
      return entry([linkName(person, page.people)], role, latest?.isHost && person.id !== self.id && remove);
    });
    const more = page.total - entries.length;
    fill(
      list,
      ...entries,
      more > 0 && h("li", { class: "faint" }, `${entries.length > 0 ? "and " : ""}${more} more watching`),
    );
  }

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    if (snapshot.presence !== latest?.presence) void load();
    latest = snapshot;
  }

  details.addEventListener("toggle", load);
  return { element: details, show };
}
