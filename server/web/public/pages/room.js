// A room, for players and spectators alike. Opening it only watches, so a link preview takes no seat.

import { Refusal } from "../net/connection.js";
import { comeBack, stepAway } from "../net/elsewhere.js";
import { ask, insist, self, server } from "../net/server.js";
import { Actions } from "../widgets/actions.js";
import { Board } from "../widgets/board.js";
import { Chat } from "../widgets/chat.js";
import { fill, h, notify } from "../widgets/dom.js";
import { headline } from "../widgets/headline.js";
import { invitation } from "../widgets/invitation.js";
import { Seats } from "../widgets/seats.js";
import { nameOf, showCode, showMove, showRating, showTerms } from "../widgets/words.js";
import { deadEnd } from "./dead-end.js";
import { lessonText } from "./lessons.js";

/** @type {Record<Messages["closed"]["reason"], [string, string]>} */
const closures = {
  host_left: ["The room is closed", "The host has left."],
  idle: ["The room is closed", "Nobody was using it."],
  declined: ["The challenge is declined", "There will be no game."],
  removed: ["You were removed", "The host has removed you from the room, and you cannot go back into it."],
};

class RoomView {
  seats = new Seats();
  status = h("p", { class: "status", role: "status" });
  ratings = h("p", { class: "status" });
  stage = h("div");
  invite = h("div");
  lesson = h("div");
  facts = h("p", { class: "faint" });
  list = h("ol", { class: "scroll moves", tabindex: 0, "aria-label": "Moves" });
  /** @type {Board | undefined} */
  board;
  /** @type {State | undefined} */
  state;
  /** @type {Presence | undefined} */
  presence;
  /** @type {number | null} */
  seat = null;
  sending = false;
  /** @type {Remark[] | undefined} */
  earlierChat;

  /**
   * @param {HTMLElement} view
   * @param {AbortSignal} signal
   * @param {Joined} joined
   */
  constructor(view, signal, joined) {
    this.signal = signal;
    this.joined = joined;
    this.actions = new Actions(joined.room);
    this.chat = new Chat(joined.room);
    const title = h("h1", { class: "unseen" }, `Room ${showCode(joined.room)}`);
    const { seats, actions, chat } = this;
    const middle = h("div", {}, title, this.lesson, this.invite, seats.element, this.stage, actions.element);
    const side = h("aside", {}, h("h2", {}, "Moves"), this.facts, this.list, chat.element);
    this.mount = () => fill(view, h("div", { class: "split" }, middle, side));
  }

  /** @param {State} state */
  onState(state) {
    const before = this.state;
    const seat = state.players.findIndex((player) => player?.id === self.id);
    if (!this.board || seat < 0 !== (this.seat === null)) {
      this.board = new Board(state.rules, seat < 0 ? undefined : (move) => this.play(move));
      fill(this.stage, this.board.element, this.status, this.ratings, this.board.controls);
    }
    this.seat = seat < 0 ? null : seat;
    this.state = state;
    const { moves } = this.joined;
    moves.length = Math.min(moves.length, state.ply);
    if (state.last_move && state.ply === moves.length + 1) moves.push(state.last_move);
    if (state.ply !== moves.length) void ask("watch", { room: state.room }).catch(() => undefined);
    if (!before) this.mount();
    this.chat.show(state, this.seat, Boolean(this.joined.host));
    if (this.earlierChat) this.chat.restore(this.earlierChat);
    this.earlierChat = undefined;
    if (!before && state.lesson) void lessonText(state.lesson).then((text) => fill(this.lesson, text));
    const inviting = state.status === "waiting" && Boolean(this.joined.host) && !state.opponent;
    if (inviting !== this.invite.hasChildNodes()) fill(this.invite, inviting && invitation(state.room));
    this.seats.synchronise();
    // A move that is on its way is not asked for again just because the same state has come again.
    if (!this.sending || before?.version !== state.version)
      this.board.show(state.rows, state.last_move, state.turn === seat);
    if (state.match?.status === "finished") this.showRatings(state).catch(() => undefined);
    this.board.controls.hidden = seat < 0 || state.status !== "playing";
    this.describe(state);
    this.refresh();
  }

  /** @param {State} state */
  describe(state) {
    const [title, detail] = headline(state, this.seat);
    if (this.status.textContent !== `${title} ${detail}`)
      fill(this.status, h("strong", {}, title), " ", h("span", {}, detail));
    document.title = `${title} · Marienbad`;
    fill(this.list, ...this.joined.moves.map((move) => h("li", {}, showMove(state.players, move))));
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {State} state */
  async showRatings({ room, game, players }) {
    const { match } = await insist(this.signal, "analysis", { room, game });
    const whose = (/** @type {number} */ seat) => (seat === this.seat ? "Your rating" : nameOf(players, seat));
    fill(
      this.ratings,
      ...(match?.ratings ?? []).map((change, seat) => change && h("span", {}, `${whose(seat)}: ${showRating(change)}`)),
    );
  }

  refresh() {
    const { state, presence, seat } = this;
    if (!state) return;
    this.seats.show(state, presence, seat, this.chat.speakers);
    this.actions.show(state, seat, Boolean(this.joined.host));
    const audience = presence?.spectators ? ` ${presence.spectators} watching.` : "";
    const full = seat === null && state.status !== "waiting" ? " Both seats are taken, so you are watching." : "";
    this.facts.textContent = `${state.rated ? "Rated game" : "Game"} ${state.game}: ${showTerms(state)}.${audience}${full}`;
  }

  /** @param {{row: number, take: number}} move */
  async play(move) {
    const { room, game, ply, undone } = /** @type {State} */ (this.state);
    this.sending = true;
    try {
      await insist(this.signal, "move", { room, game, ply, undone, ...move });
    } catch (why) {
      notify(/** @type {Error} */ (why).message);
      if (this.state) this.board?.show(this.state.rows, this.state.last_move, this.state.turn === this.seat);
    }
    this.sending = false;
  }

  /** @param {Message} event */
  onEvent(event) {
    if (event.type === "joined") [this.joined, this.earlierChat] = [event, event.chat];
    if (event.type === "asides") this.chat.addAsides(event.chat);
    if (event.type === "state") this.onState(event);
    if (event.type === "chat") {
      this.chat.add(event);
      this.refresh();
    }
    if (event.type === "clock" && this.state) {
      this.state.clock = event.clock;
      this.seats.synchronise();
    }
    if (event.type === "presence") {
      this.presence = event;
      this.actions.notePresence(event, this.seat);
      this.refresh();
    }
  }
}

/** @type {Page} */
export async function roomPage(view, signal, room = "") {
  /** @type {RoomView | undefined} */
  let shown;
  let inside = true;
  const enter = async () => {
    // A tab that has just become a second guest has come to take the other seat.
    const sits = history.state?.sits;
    if (sits) history.replaceState({}, "");
    try {
      await insist(signal, sits ? "join" : "watch", { room });
      await shown?.chat.resume();
    } catch (why) {
      if (signal.aborted) return;
      [shown, inside] = [undefined, false];
      if (!(why instanceof Refusal && why.code === "no_such_room"))
        deadEnd(view, "You cannot enter", /** @type {Error} */ (why).message);
      else
        deadEnd(
          view,
          "No such room",
          "It has closed, or the code is mistyped. Correct it, or ask for a new link.",
          showCode(room),
        );
    }
  };
  server.listen(signal, (event) => {
    if (event.type === "offline") shown?.seats.stop();
    if (event.type === "online" && event.again && inside) void enter();
    if (!("room" in event) || event.room !== room) return;
    if (event.type === "closed") {
      [shown, inside] = [undefined, false];
      return deadEnd(view, ...(closures[event.reason] ?? ["The room is closed", ""]));
    }
    if (event.type === "joined") shown ??= new RoomView(view, signal, event);
    shown?.onEvent(event);
  });
  // A sleeping phone's own clock may have stood still.
  document.addEventListener("visibilitychange", () => document.hidden || !shown?.state?.clock || enter(), { signal });
  const ticking = setInterval(() => [shown?.seats, shown?.actions].forEach((part) => part?.tick()), 200);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    if (inside) void stepAway(room);
  });
  comeBack(room);
  await enter();
}
