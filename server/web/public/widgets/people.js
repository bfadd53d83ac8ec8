// Who is in a room. The list is fetched only while it is open.

import { t } from "../language/text.js";
import { ask } from "../net/server.js";
import { entry, fill, h } from "./dom.js";

/**
 * @param {string} room
 * @param {import("./names.js").DrawName} drawName
 */
export function peopleList(room, drawName) {
  /** @type {Presence | undefined} */
  let presence;
  let shown = "";
  const list = h("ul", { class: "entries" });
  const details = h("details", {}, h("summary", {}, t("people.title")), list);

  async function load() {
    const page = details.open && (await ask("who", { room }).catch(() => undefined));
    // Redrawing an unchanged list would lose the keyboard's focus.
    if (!page || shown === JSON.stringify([page.people, page.total])) return;
    shown = JSON.stringify([page.people, page.total]);
    const entries = page.people.map(({ seat, position: place, ...person }) => {
      const role = seat !== null ? "people.playing" : place ? "people.waiting" : "people.watching";
      return entry([drawName(person, page.people)], t(role, { place }));
    });
    const count = page.total - entries.length;
    fill(list, ...entries, count > 0 && h("li", { class: "faint" }, t("people.more", { count })));
  }

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    if (snapshot.presence !== presence) void load();
    presence = snapshot.presence;
  }

  details.addEventListener("toggle", load);
  return { element: details, show };
}
