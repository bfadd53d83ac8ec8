// The lists of rooms on the home page.

import { localTitle } from "../language/from-server.js";
import { joinDetails, t } from "../language/text.js";
import { ownSeat } from "../net/server.js";
import { entry, fill, h, ignoreTapsBriefly, link } from "./dom.js";
import { versus } from "./names.js";
import { showTerms } from "./words.js";

/**
 * A list of rooms. It is redrawn only when its contents change, because redrawing disturbs keyboard focus.
 * @template {Pick<RoomSummary, "room" | "players"> | InboxItem} Room
 * @param {string} title
 * @param {(room: Room, peopleShown: (Named | null)[]) => HTMLElement} drawEntry
 * @param {string} [whenEmpty] Without it, an empty list is hidden.
 */
export function roomList(title, drawEntry, whenEmpty) {
  const list = h("ul", { class: "entries" });
  const element = h("section", { hidden: !whenEmpty }, h("h2", {}, title), list);
  let [shown, listed] = ["", ""];
  /** @param {Room[]} rooms */
  const show = (rooms) => {
    const peopleShown = rooms.flatMap((room) => ("players" in room ? room.players : [room.from ?? null]));
    const entries = rooms.map((room) => drawEntry(room, peopleShown));
    const text = JSON.stringify(entries.map((each, index) => [rooms[index]?.room, each.textContent]));
    if (shown === text) return;
    shown = text;
    const order = rooms.map(({ room }) => room).join();
    if (listed && !order.startsWith(listed)) ignoreTapsBriefly(list);
    listed = order;
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    element.hidden = rooms.length === 0 && !whenEmpty;
    fill(list, ...entries, rooms.length === 0 && h("li", { class: "faint" }, whenEmpty));
    [...list.querySelectorAll("a")].find((each) => each.href === focused)?.focus();
  };
  return { element, show };
}

/**
 * @param {RoomSummary} room
 * @param {(Named | null)[]} peopleShown
 */
const heading = ({ title, players }, peopleShown) => [
  title && h("strong", {}, h("bdi", {}, localTitle(title)), " · "),
  ...versus(players, peopleShown),
];

/**
 * @param {RoomSummary} summary
 * @param {(Named | null)[]} peopleShown
 */
export function publicEntry(summary, peopleShown) {
  const { room, status, spectators, score, line, table, rated } = summary;
  const crowd = [line && t("room.waiting", { count: line }), spectators && t("room.spectators", { count: spectators })];
  const details = joinDetails(
    showTerms(summary),
    rated && t("terms.rated"),
    score.some(Boolean) && score.join("–"),
    ...crowd,
  );
  const isOwn = ownSeat(summary.players) !== null;
  const verb = t(isOwn ? "action.return" : status === "waiting" || table ? "action.join" : "action.watch");
  return entry(heading(summary, peopleShown), details, link(verb, `r/${room}`));
}
