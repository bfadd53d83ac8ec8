// What a table adds to a room: its title, the bot's record, and the line for the seat.

import { ask } from "../net/server.js";
import { button, fill, h, notify } from "./dom.js";
import { linkName } from "./words.js";

export class Table {
  #title = h("p", { class: "title" });
  #record = h("span");
  #winner = h("span");
  #place = h("p", { class: "offer", role: "status" });
  #lastWinner = "";
  #join;
  #leave;
  /** @type {number | null} This player's, in the line. */
  position = null;

  /** @param {string} room */
  constructor(room) {
    this.#join = button("Wait in line", () => ask("line", { room }), { class: "primary" });
    this.#leave = button("Leave the line", () => ask("unline", { room }));
    const record = h("p", { class: "faint" }, this.#record, this.#winner);
    this.heading = h("div", { class: "table-heading" }, this.#title, record);
    this.element = h("div", {}, this.#place, h("div", { class: "row controls" }, this.#join, this.#leave));
  }

  /** @param {RoomSnapshot} room */
  show({ state, presence, seat }) {
    const { title, table, status, can_rematch: again } = state;
    if (seat !== null && this.position !== null) {
      this.position = null;
      notify("It is your turn at the table.");
      navigator.vibrate?.(200);
    }
    this.heading.hidden = !title && !table?.games;
    fill(this.#title, h("bdi", {}, title));
    this.element.hidden = !table;
    if (!table) return;
    this.#record.textContent = table.games
      ? `The bot has won ${table.wins} of ${table.games}. Its streak: ${table.streak}.`
      : "";
    void this.#showWinner(table.last_winner ?? "");
    const waiting = presence?.line ?? 0;
    const others =
      seat === null
        ? `${waiting} in line.`
        : `${waiting} waiting for your seat, so it is one game each. Do not dawdle.`;
    const place = this.position ? `You are number ${this.position} in line.` : waiting ? others : "";
    if (this.#place.textContent !== place) this.#place.textContent = place;
    this.#join.hidden =
      this.position !== null || (seat === null ? status === "waiting" : status === "playing" || Boolean(again));
    this.#leave.hidden = this.position === null;
  }

  /** @param {string} id */
  async #showWinner(id) {
    if (id === this.#lastWinner) return;
    this.#lastWinner = id;
    const card = await ask("player", { player: id }).catch(() => undefined);
    if (id === this.#lastWinner)
      fill(this.#winner, ...(card ? [" Last beaten by ", linkName(card.player, []), "."] : []));
  }
}
