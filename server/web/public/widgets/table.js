// A table is a lasting room where a bot plays whoever comes. This widget shows its title and the bot's record, and the
// two ways to play: a side game at once, or the waiting list for the table's own seat.

import { openRoom } from "../net/elsewhere.js";
import { ask } from "../net/server.js";
import { button, fill, h, link, notify, setText } from "./dom.js";
import { linkName, showRecord } from "./words.js";

/**
 * @param {string} room
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} saveName Saves the name that the visitor may have typed.
 */
export function tableDetails(room, signal, saveName) {
  /** @type {number | null} The user's place on the waiting list. */
  let position = null;
  let [lastWinner, parent] = ["", ""];
  const [name, record, winner] = [h("p", { class: "title" }), h("span"), h("span")];
  const heading = h("div", { class: "table-heading" }, name, h("p", { class: "faint" }, record, winner));
  const place = h("p", { class: "offer", role: "status" });
  const playNow = button("Play the bot now", () => saveName().then(() => openRoom(signal, "create", { table: room })));
  const join = button("Wait in line", () => saveName().then(() => ask("line", { room })));
  const leave = button("Leave the line", () => ask("unline", { room }));

  /** @param {string} id */
  async function showWinner(id) {
    if (id === lastWinner) return;
    lastWinner = id;
    const card = await ask("player", { player: id }).catch(() => undefined);
    if (id === lastWinner) fill(winner, ...(card ? [" Last beaten by ", linkName(card.player, []), "."] : []));
  }

  /** @param {RoomSnapshot} snapshot */
  function describeWaiting({ state, presence, seat }) {
    if (position) return `You are number ${position} in line.`;
    if (state.assisted && seat !== null)
      return `After a hint or a take-back, this game does not count for ${state.daily ? "your streak" : "the table's record"}.`;
    const others = seat === null ? "in line." : "waiting for your seat, so it is one game each.";
    return presence?.line ? `${presence.line} ${others}` : "";
  }

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    const { title, table, standing, status, can_rematch: again, at_table: atTable = "" } = snapshot.state;
    const { seat } = snapshot;
    if (seat !== null && position !== null) {
      position = null;
      notify("It is your turn at the table.");
      navigator.vibrate?.(200);
    }
    heading.hidden = !title && !table?.games && !atTable;
    fill(name, h("bdi", {}, title));
    if (atTable !== parent) fill(record, "A side game at ", link("the table", `r/${(parent = atTable)}`, ""), ".");
    if (table) setText(record, showRecord(table));
    if (table && !standing) void showWinner(table.last_winner ?? ""); // A standing table lists all its winners.
    setText(place, describeWaiting(snapshot));
    place.hidden = !place.textContent;
    // Someone who has just played cannot have a rematch while others wait.
    const wantsSeat = seat === null ? status !== "waiting" : status === "finished" && !again;
    playNow.hidden = !standing || !wantsSeat;
    playNow.classList.toggle("primary", position === null);
    join.hidden = !table || position !== null || !wantsSeat;
    join.classList.toggle("primary", !standing);
    leave.hidden = position === null;
  }

  const setPosition = (/** @type {number | null} */ latest) => (position = latest);
  return { heading, place, buttons: [playNow, join, leave], show, setPosition };
}
