import { showUnits } from "../language/formats.js";
import { sentences, t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { sound } from "./attention.js";
import { button, fill, form, h, setText } from "./dom.js";
import { nameAmong } from "./names.js";
import { noteSpeaker } from "./report.js";

const messagesKept = 200;
/** @param {ChatMessage} message */
const identify = ({ from, text }) => `${from.id} ${text}`;
const quiet = { class: "quiet" };

export class Chat {
  #log = h("div", { class: "scroll", role: "log", tabindex: 0, "aria-label": t("chat.title") });
  #note = h("p", { class: "faint" });
  #muteAll = button("", () => this.#mutes.set(!this.#mutes.all), quiet);
  #unmuting = h("span");
  /**
   * A button above the board that scrolls to the chat, and counts the messages that came while the chat was out of
   * view.
   */
  unreadButton = button(t("chat.title"), () => this.element.scrollIntoView({ block: "center" }), { class: "sign" });
  #unread = 0;
  #inView = false;
  /** Tells the server that the messages which it has counted as unread have been read. */
  #markRead = () => {};
  /** @type {string | undefined} Identifies the latest message. Undefined until the log has been filled once. */
  #latest;
  /** @type {Person[]} */
  speakers = [];
  /** @type {Players} */
  #players = [];
  #room;
  #mutes;
  #drawName;
  #say;

  /**
   * @param {string} room
   * @param {import("./mutes.js").Mutes} mutes
   * @param {import("./names.js").DrawName} drawName
   */
  constructor(room, mutes, drawName) {
    this.#room = room;
    this.#mutes = mutes;
    this.#drawName = drawName;
    const input = h("input", { autocomplete: "off", required: true });
    this.#say = form(t("chat.say"), input, t("chat.send"), async (text) => {
      if (!text) throw new Error(t("chat.type_first"));
      await ask("say", { room, text });
      if (input.value.trim() === text) input.value = "";
    });
    const parts = [this.#log, this.#say, this.#note, this.#muteAll, this.#unmuting];
    this.element = h("section", {}, h("h2", {}, t("chat.title")), ...parts);
    mutes.addEventListener("change", () => this.#showMutes());
    this.#showMutes();
    new IntersectionObserver(
      (changes) => {
        this.#inView = Boolean(changes.at(-1)?.isIntersecting);
        if (this.#inView) this.#count(this.#unread);
      },
      { threshold: 0.9 },
    ).observe(this.element);
  }

  /** @param {number} arrived */
  #count(arrived) {
    const count = (this.#inView && !document.hidden) || this.#mutes.all ? 0 : arrived;
    if (count === 0) this.#markRead();
    if (count === 0) this.#markRead = () => {};
    this.#unread = count;
    this.unreadButton.textContent = t(count ? "chat.unread" : "chat.title", { count });
    this.unreadButton.ariaLabel = t(count ? "chat.unread_label" : "chat.title", { count });
    this.unreadButton.classList.toggle("primary", count > 0);
  }

  /**
   * Marks the last `count` messages as having come while the user was away.
   * @param {number} count
   * @param {() => void} [markRead] Is called once the chat is in view.
   */
  noteMissed(count, markRead) {
    this.#markRead = markRead ?? this.#markRead;
    for (const message of count > 0 ? [...this.#log.children].slice(-count) : []) message.classList.add("unread");
    this.#count(Math.max(count, this.#unread));
  }

  #showMutes() {
    const { all, people } = this.#mutes;
    this.#log.hidden = all;
    setText(this.#muteAll, t(all ? "chat.unmute" : "chat.mute"));
    for (const message of this.#log.querySelectorAll("p")) message.hidden = people.has(message.dataset.from ?? "");
    const undo = (/** @type {Person} */ each) =>
      button(
        t("chat.unmute_person", { name: nameAmong(each, this.speakers) }),
        () => this.#mutes.set(false, each),
        quiet,
      );
    fill(this.#unmuting, ...[...people.values()].map(undo));
  }

  /** @param {ChatMessage} message */
  receive(message) {
    this.#add(message);
    if (message.from.id === self.id) return;
    if (message.seat !== null) sound("chat");
    this.#count(this.#unread + 1);
  }

  /** @param {RoomSnapshot} room */
  show({ state, presence, seat }) {
    this.#players = state.players;
    const unheard = seat === null && (state.status === "playing" || state.match?.status === "playing");
    const pace = Math.ceil((presence?.slow_chat_ms ?? 0) / 1000);
    this.#note.textContent = state.chat_off
      ? t(state.tournament ? "chat.off_by_organiser" : "chat.off_by_host")
      : sentences(unheard && t("chat.unheard"), pace > 0 && t("chat.slowed", { time: showUnits(pace, "second") }));
    this.#say.hidden = Boolean(state.chat_off);
  }

  /**
   * Replaces the log with the server's recent messages.
   * @param {ChatMessage[]} messages
   */
  restore(messages) {
    // The server cannot count what it sent to a connection that was dead already.
    const known = this.#latest === undefined ? messages.length : messages.map(identify).lastIndexOf(this.#latest) + 1;
    fill(this.#log);
    this.#latest = "";
    for (const message of messages) this.#add(message);
    this.noteMissed(messages.slice(known).filter(({ from }) => from.id !== self.id).length);
  }

  /** @param {ChatMessage[]} messages */
  addAsides(messages) {
    this.#log.append(h("p", { class: "faint" }, t("chat.asides")));
    for (const message of messages) this.#add(message);
  }

  /** @param {ChatMessage} message */
  #add(message) {
    const { from, text, seat } = message;
    this.#latest = identify(message);
    noteSpeaker(from.id, this.#room);
    this.speakers = [from, ...this.speakers.filter(({ id }) => id !== from.id)].slice(0, messagesKept);
    const name = h("strong", {}, this.#drawName(from, [...this.#players, ...this.speakers]));
    const role = seat === null && h("span", { class: "faint" }, ` (${t("people.watching")})`);
    const look = { "data-from": from.id, hidden: this.#mutes.people.has(from.id) };
    this.#log.append(h("p", look, name, role, " ", h("bdi", {}, text)));
    if (this.#log.childElementCount > messagesKept) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
