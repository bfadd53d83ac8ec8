// What the user has muted in a room: the whole chat, or some people. The tab remembers it, because the server does so
// only for the life of a connection.

import { ask } from "../net/server.js";
import { tab } from "../site.js";

export class Mutes extends EventTarget {
  all = false;
  /** @type {Map<string, Person>} */
  people = new Map();
  #room;

  /** @param {string} room */
  constructor(room) {
    super();
    this.#room = room;
    /** @type {{muted?: boolean, people?: Person[]}} */
    const { muted = false, people = [] } = JSON.parse(tab.get(`mutes/${room}`) ?? "{}");
    this.all = muted;
    this.people = new Map(people.map((each) => [each.id, each]));
  }

  /**
   * @param {boolean} muted
   * @param {Person} [person] Without a person, it is the whole chat.
   */
  async set(muted, person) {
    await ask("mute", { room: this.#room, player: person?.id, muted });
    if (!person) this.all = muted;
    else if (muted) this.people.set(person.id, person);
    else this.people.delete(person.id);
    tab.set(`mutes/${this.#room}`, JSON.stringify({ muted: this.all, people: [...this.people.values()] }));
    this.dispatchEvent(new Event("change"));
    // The answer brings the recent chat, with what was said meanwhile.
    if (!muted && !person) await ask("watch", { room: this.#room });
  }

  /** Tells a new connection of the mutes. */
  async resume() {
    if (this.all) await ask("mute", { room: this.#room });
    for (const player of this.people.keys()) await ask("mute", { room: this.#room, player });
  }
}
