// The menu on a person's name in a room: mute, block, report and remove. It opens over the page, so that using it does
// not leave the game. It covers the status under the board, so it repeats that text.

import { t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { button, confirmButton, fill, h, link, notify } from "./dom.js";
import { hasPage, nameAmong, showName } from "./names.js";
import { reportForm } from "./report.js";
import { Status } from "./status.js";

export class PersonMenu {
  element = h("dialog", { class: "person-menu" });
  /** @type {RoomSnapshot | undefined} */
  #latest;
  #room;
  #mutes;
  status;

  /**
   * @param {string} room
   * @param {import("./mutes.js").Mutes} mutes
   */
  constructor(room, mutes) {
    this.#room = room;
    this.#mutes = mutes;
    this.status = new Status(room);
    // The dialog's content fills it, so a click on the dialog itself is one on the backdrop.
    this.element.addEventListener("click", ({ target }) => target === this.element && this.element.close());
  }

  /** @param {RoomSnapshot} snapshot */
  show(snapshot) {
    this.#latest = snapshot;
  }

  /**
   * A name that opens the menu, unless it is the user's own, a bot's or a deleted player's.
   * @type {import("./names.js").DrawName}
   */
  drawName = (player, peopleShown) => {
    const name = showName(player, peopleShown);
    if (!player || !hasPage(player) || player.id === self.id) return name;
    const open = () => this.#open(player, peopleShown);
    return fill(button("", open, { class: "name", "aria-haspopup": "dialog" }), name);
  };

  /**
   * @param {Person} person
   * @param {(Named | null)[]} peopleShown
   */
  async #open(person, peopleShown) {
    const [{ blocked = false }, report] = await Promise.all([
      ask("player", { player: person.id }),
      reportForm(person.id),
    ]);
    const name = nameAmong(person, peopleShown);
    /** @type {(action: () => Promise<unknown>, outcome: TextKey) => () => Promise<void>} */
    const thenSay = (action, outcome) => async () => {
      await action().finally(() => this.element.close());
      notify(t(outcome, { name }));
    };
    const muted = this.#mutes.people.has(person.id);
    const mute = thenSay(() => this.#mutes.set(!muted, person), muted ? "person.unmuted" : "person.muted");
    const block = thenSay(
      () => ask("block", { player: person.id, blocked: !blocked }),
      blocked ? "person.unblocked" : "person.blocked",
    );
    const remove = thenSay(() => ask("remove", { room: this.#room, player: person.id }), "person.removed");
    const choices = [
      button(t(muted ? "person.unmute" : "person.mute"), mute),
      button(t(blocked ? "person.unblock" : "person.block"), block),
      this.#removeButton(person, remove),
      link(t("person.page"), `p/${person.id}`),
    ];
    const close = button("×", () => this.element.close(), { "aria-label": t("action.close") });
    const heading = h("header", {}, h("strong", { id: "person" }, showName(person, peopleShown)), close);
    this.element.setAttribute("aria-labelledby", "person");
    fill(this.element, h("div", { class: "stack" }, heading, ...choices, report), this.status.element);
    if (this.element.isConnected) this.element.showModal();
  }

  /**
   * Only for the host, and not against the host's own opponent during a game.
   * @param {Person} person
   * @param {() => Promise<void>} remove
   */
  #removeButton(person, remove) {
    if (!this.#latest?.isHost) return undefined;
    const { state, seat } = this.#latest;
    const isSeated = state.players.some((each) => each?.id === person.id);
    if (isSeated && seat !== null && state.status === "playing") return undefined;
    const question = isSeated && !state.table ? "person.really_remove_opponent" : "person.really_remove";
    return confirmButton(t("person.remove"), t(question), remove);
  }
}
