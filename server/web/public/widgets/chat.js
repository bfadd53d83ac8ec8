import { ask, self } from "../net/server.js";
import { button, carefulButton, form, h } from "./dom.js";
import { nameAmong, showName } from "./words.js";

const linesKept = 200;

export class Chat {
  #log = h("div", { class: "scroll", role: "log", tabindex: 0, "aria-label": "Chat" });
  /** @type {Person[]} */
  speakers = [];
  #muted = false;
  #room;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
    const input = h("input", { autocomplete: "off", required: true });
    const say = form("Say something", input, "Send", async (text) => {
      if (!text) throw new Error("Type something to say first.");
      await ask("say", { room, text });
      if (input.value.trim() === text) input.value = "";
    });
    const mute = button(
      "Mute chat",
      async () => {
        await ask("mute", { room, muted: !this.#muted });
        this.#muted = !this.#muted;
        mute.textContent = this.#muted ? "Unmute chat" : "Mute chat";
      },
      { class: "quiet" },
    );
    this.element = h("section", {}, h("h2", {}, "Chat"), this.#log, say, mute);
  }

  /** A new connection starts unmuted. */
  async resume() {
    if (this.#muted) await ask("mute", { room: this.#room });
  }

  /**
   * @param {Messages["chat"]} line
   * @param {Players} players
   * @param {boolean} isHost
   */
  add({ from, text, seat }, players, isHost) {
    this.speakers = [from, ...this.speakers.filter(({ id }) => id !== from.id)].slice(0, linesKept);
    const company = [...players, ...this.speakers];
    const remove = () => ask("remove", { room: this.#room, player: from.id });
    const question = `Ban ${nameAmong(from, company)} from this room${seat === null ? "" : ", and reset the score"}?`;
    const removal = isHost && from.id !== self.id && carefulButton("Remove", question, remove, { class: "quiet" });
    const role = seat === null && h("span", { class: "faint" }, " (watching)");
    this.#log.append(h("p", {}, h("strong", {}, showName(from, company)), role, " ", h("bdi", {}, text), removal));
    if (this.#log.childElementCount > linesKept) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
