// A room, for players and spectators alike. Opening it only watches, so a link preview takes no seat.

import { Actions } from "../widgets/actions.js";
import { Board } from "../widgets/board.js";
import { Chat } from "../widgets/chat.js";
import { ask, insist, listen, Refusal, self } from "../net/connection.js";
import { fill, h, notify } from "../widgets/dom.js";
import { invitation } from "../widgets/invitation.js";
import { lessonText } from "./lessons.js";
import { Seats } from "../widgets/seats.js";
import { deadEnd } from "../site.js";
import { nameOf, showCode, showMove, showResult, showRules } from "../widgets/words.js";

const closures = {
  host_left: "The host has left.",
  idle: "Nobody was using it.",
  removed: "The host has removed you from it.",
};

/**
 * @param {State} state
 * @param {number | null} seat
 * @returns {[string, string]}
 */
function headline(state, seat) {
  if (state.result) {
    const [outcome, why] = showResult(state.players, state.result, state.rules, seat);
    const goesOn = state.rated && state.game === 1 && state.result.winner !== null;
    return [outcome, goesOn ? `${why} The second game starts in a moment.` : why];
  }
  if (state.turn === null)
    return [seat === null ? "A seat is free" : "Waiting for an opponent", showRules(state.rules)];
  const start = `Take from one row. The last match ${state.rules.last}.`;
  const detail = state.last_move ? `${showMove(state.players, state.last_move)}.` : start;
  return [state.turn === seat ? "Your move" : `${nameOf(state.players, state.turn)} to move`, detail];
}

class Table {
  seats = new Seats();
  status = h("p", { class: "status", role: "status" });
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

  /**
   * @param {HTMLElement} view
   * @param {Joined} joined
   */
  constructor(view, joined) {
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
      fill(this.stage, this.board.element, this.status, this.board.controls);
    }
    this.seat = seat < 0 ? null : seat;
    this.state = state;
    const { moves } = this.joined;
    if (state.ply === 0) moves.length = 0;
    if (state.last_move && state.ply === moves.length + 1) moves.push(state.last_move);
    if (state.ply !== moves.length) void ask("watch", { room: state.room }).catch(() => undefined);
    if (!before) this.mount();
    if (!before && state.lesson) void lessonText(state.lesson).then((text) => fill(this.lesson, text));
    const inviting = state.status === "waiting" && Boolean(this.joined.host);
    if (inviting !== this.invite.hasChildNodes()) fill(this.invite, inviting && invitation(state.room));
    this.seats.synchronise();
    this.board.show(state.rows, state.last_move, state.turn === seat);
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

  refresh() {
    const { state, presence, seat } = this;
    if (!state) return;
    this.seats.show(state, presence, seat);
    this.actions.show(state, seat, Boolean(this.joined.host));
    const audience = presence?.spectators ? ` ${presence.spectators} watching.` : "";
    const full = seat === null && state.status !== "waiting" ? " Both seats are taken, so you are watching." : "";
    this.facts.textContent = `${state.rated ? "Rated game" : "Game"} ${state.game}: ${showRules(state.rules)}.${audience}${full}`;
  }

  /** @param {{row: number, take: number}} move */
  async play(move) {
    const { room, game, ply } = /** @type {State} */ (this.state);
    try {
      await insist("move", { room, game, ply, ...move });
    } catch (why) {
      notify(/** @type {Error} */ (why).message);
      if (this.state) this.board?.show(this.state.rows, this.state.last_move, this.state.turn === this.seat);
    }
  }

  /** @param {RoomEvent} event */
  onEvent(event) {
    if (event.type === "joined") this.joined = event;
    if (event.type === "state") this.onState(event);
    if (event.type === "chat") this.chat.add(event, Boolean(this.joined.host));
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
export async function tablePage(view, signal, code = "") {
  /** @type {Table | undefined} */
  let table;
  const wanted = code.toUpperCase().replace(/[- ]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  const enter = async () => {
    try {
      await insist("watch", { room: code });
      await table?.chat.resume();
    } catch (why) {
      const gone = why instanceof Refusal && why.code === "no_such_room";
      const text = gone
        ? "It has closed, or the code is mistyped. Ask for a new link."
        : /** @type {Error} */ (why).message;
      if (!signal.aborted) deadEnd(view, gone ? "No such room" : "You cannot enter", text);
      table = undefined;
    }
  };
  listen(signal, (event) => {
    if (event.type === "resumed") return void enter();
    if (event.room !== wanted) return;
    if (event.type === "closed") {
      table = undefined;
      return deadEnd(view, "The room is closed", closures[event.reason] ?? "");
    }
    if (event.type === "joined") table ??= new Table(view, event);
    table?.onEvent(event);
  });
  // A sleeping phone's own clock may have stood still.
  document.addEventListener("visibilitychange", () => document.hidden || !table?.state?.clock || enter(), { signal });
  const ticking = setInterval(() => [table?.seats, table?.actions].forEach((part) => part?.tick()), 200);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    // A host who merely looks at another page keeps the room open.
    const keepsRoom = table?.joined.host && table.state?.status === "waiting";
    if (table && !keepsRoom) void ask("leave", { room: code }).catch(() => undefined);
  });
  await enter();
}
