import { ask, self } from "../net/server.js";
import { tab } from "../site.js";
import { sound } from "./attention.js";
import { button, confirmButton, fill, form, h } from "./dom.js";
import { noteSpeaker } from "./report.js";
import { linkName, nameAmong } from "./words.js";

const messagesKept = 200;
/** @param {ChatMessage} message */
const identify = ({ from, text }) => `${from.id} ${text}`;
const quiet = { class: "quiet" };

export class Chat {
  #log = h("div", { class: "scroll", role: "log", tabindex: 0, "aria-label": "Chat" });
  #note = h("p", { class: "faint" });
  #unmuting = h("span");
  /**
   * A button above the board that scrolls to the chat, and counts the messages that came while the chat was out of
   * view.
   */
  unreadButton = button("Chat", () => this.element.scrollIntoView({ block: "center" }), { class: "sign" });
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
  #isHost = false;
  #muted = false;
  /** @type {Map<string, Person>} */
  #mutedPeople = new Map();
  #room;
  #say;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
    const input = h("input", { autocomplete: "off", required: true });
    this.#say = form("Say something", input, "Send", async (text) => {
      if (!text) throw new Error("Type something to say first.");
      await ask("say", { room, text });
      if (input.value.trim() === text) input.value = "";
    });
    /** @type {{muted?: boolean, people?: Person[]}} */
    const { muted = false, people = [] } = JSON.parse(tab.get(`mutes/${room}`) ?? "{}");
    this.#muted = muted;
    this.#mutedPeople = new Map(people.map((each) => [each.id, each]));
    const toggleMute = async () => {
      await ask("mute", { room, muted: !this.#muted });
      this.#muted = !this.#muted;
      mute.textContent = this.#muted ? "Unmute chat" : "Mute chat";
      this.#keepMutes();
    };
    const mute = button(muted ? "Unmute chat" : "Mute chat", toggleMute, quiet);
    this.element = h("section", {}, h("h2", {}, "Chat"), this.#log, this.#say, this.#note, mute, this.#unmuting);
    if (people.length > 0) this.#keepMutes();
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
    const unread = this.#inView && !document.hidden ? 0 : arrived;
    if (unread === 0) this.#markRead();
    if (unread === 0) this.#markRead = () => {};
    this.#unread = unread;
    this.unreadButton.textContent = unread ? `${unread} new` : "Chat";
    this.unreadButton.setAttribute("aria-label", unread ? `Chat, ${unread} new` : "Chat");
    this.unreadButton.classList.toggle("primary", unread > 0);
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

  #keepMutes() {
    const people = [...this.#mutedPeople.values()];
    tab.set(`mutes/${this.#room}`, JSON.stringify({ muted: this.#muted, people }));
    const undo = (/** @type {Person} */ each) =>
      button(`Unmute ${nameAmong(each, this.speakers)}`, () => this.#mutePerson(each, false), quiet);
    fill(this.#unmuting, ...people.map(undo));
  }

  /** @param {ChatMessage} message */
  receive(message) {
    this.add(message);
    if (message.from.id === self.id) return;
    if (message.seat !== null) sound("chat");
    this.#count(this.#unread + 1);
  }

  /** Sends the user's mutes again, because the server keeps them only for the life of a connection. */
  async resume() {
    if (this.#muted) await ask("mute", { room: this.#room });
    for (const player of this.#mutedPeople.keys()) await ask("mute", { room: this.#room, player });
  }

  /** @param {RoomSnapshot} room */
  show({ state, presence, seat, isHost }) {
    [this.#players, this.#isHost] = [state.players, isHost];
    const unheard = seat === null && (state.status === "playing" || state.match?.status === "playing");
    const pace = Math.ceil((presence?.slow_chat_ms ?? 0) / 1000);
    const notes = [
      unheard && "The players cannot hear you until the game is over.",
      pace > 0 && `The room is crowded, so chat is slowed to a line each ${pace} s.`,
    ];
    this.#note.textContent = state.chat_off
      ? `The ${state.tournament ? "organiser" : "host"} has turned chat off.`
      : notes.filter(Boolean).join(" ");
    this.#say.hidden = Boolean(state.chat_off);
  }

  /**
   * Replaces the log with the server's recent messages, unless the whole chat is muted.
   * @param {ChatMessage[]} messages
   */
  restore(messages) {
    if (this.#muted) return;
    // The server cannot count what it sent to a connection that was dead already.
    const known = this.#latest === undefined ? messages.length : messages.map(identify).lastIndexOf(this.#latest) + 1;
    fill(this.#log);
    this.#latest = "";
    for (const message of messages) this.add(message);
    this.noteMissed(messages.slice(known).filter(({ from }) => from.id !== self.id).length);
  }

  /** @param {ChatMessage[]} messages */
  addAsides(messages) {
    this.#log.append(h("p", { class: "faint" }, "During the game, spectators said:"));
    for (const message of messages) this.add(message);
  }

  /**
   * @param {Person} person
   * @param {boolean} muted
   */
  async #mutePerson(person, muted) {
    await ask("mute", { room: this.#room, player: person.id, muted });
    if (muted) this.#mutedPeople.set(person.id, person);
    else this.#mutedPeople.delete(person.id);
    for (const message of this.#log.querySelectorAll("p"))
      if (message.dataset.from === person.id) message.hidden = muted;
    this.#keepMutes();
  }

  /** @param {ChatMessage} message */
  add(message) {
    const { from, text, seat } = message;
    this.#latest = identify(message);
    noteSpeaker(from.id, this.#room);
    this.speakers = [from, ...this.speakers.filter(({ id }) => id !== from.id)].slice(0, messagesKept);
    const peopleShown = [...this.#players, ...this.speakers];
    const remove = () => ask("remove", { room: this.#room, player: from.id });
    const question = `Ban ${nameAmong(from, peopleShown)} from this room${seat === null ? "" : ", and reset the score"}?`;
    const mute = button("Mute", () => this.#mutePerson(from, true), quiet);
    const actions = from.id === self.id ? [] : [mute, this.#isHost && confirmButton("Remove", question, remove, quiet)];
    const role = seat === null && h("span", { class: "faint" }, " (watching)");
    const look = { "data-from": from.id, hidden: this.#mutedPeople.has(from.id) };
    this.#log.append(
      h("p", look, h("strong", {}, linkName(from, peopleShown)), role, " ", h("bdi", {}, text), ...actions),
    );
    if (this.#log.childElementCount > messagesKept) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
