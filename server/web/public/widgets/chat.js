import { ask, self } from "../net/connection.js";
import { button, form, h } from "./dom.js";
import { showName } from "./words.js";

const linesKept = 200;

export class Chat {
  #log = h("div", { class: "scroll", role: "log", tabindex: 0, "aria-label": "Chat" });
  #muted = false;
  #room;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
    const input = h("input", { autocomplete: "off", required: true });
    const say = form("Say something", input, "Send", async (text) => {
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
   * @param {ChatLine} line
   * @param {boolean} isHost
   */
  add({ from, text }, isHost) {
    const remove = () => ask("remove", { room: this.#room, player: from.id });
    const removal =
      isHost &&
      from.id !== self.id &&
      button("Remove", remove, { class: "quiet", "aria-label": `Remove ${from.name}` });
    this.#log.append(h("p", {}, h("strong", {}, showName(from)), " ", h("bdi", {}, text), removal));
    if (this.#log.childElementCount > linesKept) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
