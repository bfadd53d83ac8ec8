// A table is a lasting room where a bot plays whoever comes. This widget shows its title, the bot's record, and the
// waiting list for the seat.

import { ask } from "../net/server.js";
import { button, fill, h, notify, setText } from "./dom.js";
import { linkName } from "./words.js";

/** @param {string} room */
export function tableDetails(room) {
  /** @type {number | null} The user's place on the waiting list. */
  let position = null;
  let lastWinner = "";
  const [name, record, winner] = [h("p", { class: "title" }), h("span"), h("span")];
  const heading = h("div", { class: "table-heading" }, name, h("p", { class: "faint" }, record, winner));
  const place = h("p", { class: "offer", role: "status" });
  const join = button("Wait in line", () => ask("line", { room }), { class: "primary" });
  const leave = button("Leave the line", () => ask("unline", { room }));
  const element = h("div", {}, place, h("div", { class: "row controls" }, join, leave));

  /** @param {string} id */
  async function showWinner(id) {
    if (id === lastWinner) return;
    lastWinner = id;
    const card = await ask("player", { player: id }).catch(() => undefined);
    if (id === lastWinner) fill(winner, ...(card ? [" Last beaten by ", linkName(card.player, []), "."] : []));
  }

  /** @param {RoomSnapshot} snapshot */
  function show({ state: { title, table, status, can_rematch: again }, presence, seat }) {
    if (seat !== null && position !== null) {
      position = null;
      notify("It is your turn at the table.");
      navigator.vibrate?.(200);
    }
    heading.hidden = !title && !table?.games;
    fill(name, h("bdi", {}, title));
    element.hidden = !table;
    if (!table) return;
    record.textContent = table.games
      ? `The bot has won ${table.wins} of ${table.games}. Its streak: ${table.streak}.`
      : "";
    void showWinner(table.last_winner ?? "");
    const others = seat === null ? "in line." : "waiting for your seat, so it is one game each.";
    setText(
      place,
      position ? `You are number ${position} in line.` : presence?.line ? `${presence.line} ${others}` : "",
    );
    join.hidden = position !== null || (seat === null ? status === "waiting" : status === "playing" || Boolean(again));
    leave.hidden = position === null;
  }

  return { heading, element, show, setPosition: (/** @type {number | null} */ latest) => (position = latest) };
}
