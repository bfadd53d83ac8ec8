// Who is in a room, and what its host can do about it. The list is fetched only while it is open.

import { ask, self } from "../net/server.js";
import { go } from "../site.js";
import { button, confirmButton, entry, fill, flexRow, h } from "./dom.js";
import { linkName } from "./words.js";

/** @param {string} room */
export function peopleList(room) {
  /** @type {RoomSnapshot | undefined} */
  let latest;
  let shown = "";
  const list = h("ul", { class: "entries" });
  const details = h("details", {}, h("summary", {}, "Who is here"), list);
  const chatSwitch = button("", () => ask("allow_chat", { room, on: Boolean(latest?.state.chat_off) }));
  const close = () => ask("close", { room }).then(() => go("./"));
  const hosting = flexRow(chatSwitch, confirmButton("Close for good", "Really close it, and abort any game?", close));

  async function load() {
    const page = details.open && (await ask("who", { room }).catch(() => undefined));
    // Redrawing an unchanged list would reset a Remove button that is waiting for its second press.
    if (!page || shown === JSON.stringify(page.people)) return;
    shown = JSON.stringify(page.people);
    const entries = page.people.map((person) => {
      const role =
        person.seat !== null ? "playing" : person.position ? `number ${person.position} in line` : "watching";
      const remove = confirmButton("Remove", "Really remove?", () => ask("remove", { room, player: person.id }));
      return entry([linkName(person, page.people)], role, latest?.isHost && person.id !== self.id && remove);
    });
    const more = page.total - entries.length;
    fill(list, ...entries, more > 0 && h("li", { class: "faint" }, `and ${more} more`));
  }

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    chatSwitch.textContent = snapshot.state.chat_off ? "Turn chat on" : "Turn chat off";
    hosting.hidden = !snapshot.isHost || snapshot.seat !== null;
    if (snapshot.presence !== latest?.presence) void load();
    latest = snapshot;
  }

  details.addEventListener("toggle", load);
  return { element: h("section", {}, details, hosting), show };
}
