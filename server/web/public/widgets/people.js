// Who is in a room, and what its host can do about it. The list is fetched only while it is open.

import { ask, self } from "../net/server.js";
import { go } from "../site.js";
import { button, carefulButton, entry, fill, flexRow, h } from "./dom.js";
import { linkName } from "./words.js";

export class People {
  #list = h("ul", { class: "entries" });
  #summary = h("summary", {}, "Who is here");
  #details = h("details", {}, this.#summary, this.#list);
  #isHost = false;
  #chatOff = false;
  #shown = "";
  /** @type {Presence | undefined} */
  #presence;
  #room;
  #chat;
  #hosting;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
    this.#chat = button("", () => ask("allow_chat", { room, on: this.#chatOff }));
    const close = carefulButton("Close for good", "Really close it, and abort any game?", () =>
      ask("close", { room }).then(() => go("./")),
    );
    this.#hosting = flexRow(this.#chat, close);
    this.#details.addEventListener("toggle", () => void this.#load());
    this.element = h("section", {}, this.#details, this.#hosting);
  }

  /** @param {RoomSnapshot} room */
  show({ state, presence, seat, isHost }) {
    [this.#isHost, this.#chatOff] = [isHost, Boolean(state.chat_off)];
    this.#chat.textContent = state.chat_off ? "Turn chat on" : "Turn chat off";
    this.#hosting.hidden = !isHost || seat !== null;
    if (presence !== this.#presence) void this.#load();
    this.#presence = presence;
  }

  async #load() {
    const room = this.#room;
    const page = this.#details.open && (await ask("who", { room }).catch(() => undefined));
    // Redrawing the same list would disarm a button that is asking its question.
    if (!page || this.#shown === JSON.stringify(page.people)) return;
    this.#shown = JSON.stringify(page.people);
    const lines = page.people.map((person) => {
      const role =
        person.seat !== null ? "playing" : person.position ? `number ${person.position} in line` : "watching";
      const remove = () => ask("remove", { room, player: person.id });
      return entry(
        [linkName(person, page.people)],
        role,
        this.#isHost && person.id !== self.id && carefulButton("Remove", "Really remove?", remove),
      );
    });
    const more = page.total - lines.length;
    fill(this.#list, ...lines, more > 0 && h("li", { class: "faint" }, `and ${more} more`));
  }
}
