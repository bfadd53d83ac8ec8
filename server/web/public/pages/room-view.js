// Draws a room, for both the room page and the TV page.

import { inbox, markSeen, watchInbox } from "../net/inbox.js";
import { lookUp } from "../net/people.js";
import { ask, askWithRetry, ownSeat } from "../net/server.js";
import { updateMoves } from "../room-logic.js";
import { roomActions } from "../widgets/actions.js";
import { alertSettings, sound } from "../widgets/attention.js";
import { lastingBanner } from "../widgets/banners.js";
import { Board } from "../widgets/board.js";
import { Chat } from "../widgets/chat.js";
import { dailyResult } from "../widgets/daily-result.js";
import { fill, h, notify, setTitle } from "../widgets/dom.js";
import { headline } from "../widgets/headline.js";
import { hostControls } from "../widgets/host-controls.js";
import { invitation } from "../widgets/invitation.js";
import { lessonPanel } from "../widgets/lesson.js";
import { peopleList } from "../widgets/people.js";
import { rewindControls } from "../widgets/rewind.js";
import { Seats } from "../widgets/seats.js";
import { shareControls } from "../widgets/share.js";
import { tableActivity } from "../widgets/table-activity.js";
import { tableDetails } from "../widgets/table.js";
import { tournamentBar } from "../widgets/tournament-bar.js";
import {
  nameAmong,
  nameOf,
  showCode,
  showMissed,
  showMove,
  showRating,
  showTerms,
  showUnrated,
} from "../widgets/words.js";

export class RoomView {
  seats = new Seats();
  status = h("p", { class: "status", role: "status" });
  ratings = h("p", { class: "status" });
  dailyArea = h("div");
  boardArea = h("div");
  invite = h("div");
  lesson = lessonPanel();
  hostArea = h("div");
  guestArea = h("section");
  facts = h("span", { class: "faint" });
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
  /** @type {ChatMessage[] | undefined} The chat from a `joined`, held until the `state` that follows it. */
  earlierChat;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  catchingUp;

  /**
   * @param {HTMLElement} view
   * @param {AbortSignal} signal
   * @param {Joined} joined
   * @param {boolean} [isOnTv] Leaves out the room's own buttons.
   */
  constructor(view, signal, joined, isOnTv = false) {
    this.signal = signal;
    this.joined = joined;
    this.isOnTv = isOnTv;
    this.actions = roomActions(joined.room);
    this.chat = new Chat(joined.room);
    this.table = tableDetails(joined.room, signal, this.actions.saveName);
    this.actions.addSeatButtons(this.table.buttons);
    this.activity = isOnTv ? undefined : tableActivity(joined.room, signal);
    this.hosting = hostControls(joined.room);
    this.sharing = shareControls(`r/${joined.room}`);
    this.people = peopleList(joined.room);
    const isPairing = joined.tournament && joined.seat !== null;
    this.tournament = isPairing ? tournamentBar(joined.tournament ?? "", signal) : undefined;
    this.rewind = rewindControls(joined.room, () => {
      if (this.seat !== null) return;
      this.showBoard();
      this.refresh();
    });
    this.mount = () => fill(view, this.layOut());
    watchInbox(signal, () => this.takeNews());
  }

  layOut() {
    const { seats, actions, chat, table } = this;
    const title = h("h1", { class: "unseen" }, `Room ${showCode(this.joined.room)}`);
    const facts = h("div", { class: "facts" }, h("span", {}, this.tournament?.stage, this.facts), chat.unreadButton);
    const aboveBoard = [title, table.heading, this.hostArea, this.lesson.element, this.invite, facts, seats.element];
    const controls = this.isOnTv ? [] : [table.place, actions.element];
    if (this.tournament) actions.addButton(this.tournament.pause);
    const middle = h("div", {}, ...aboveBoard, this.boardArea, ...controls, this.activity?.element);
    const side = h("aside", {}, chat.element, h("h2", {}, "Moves"), this.list, this.guestArea, alertSettings());
    return h("div", { class: "split" }, middle, side);
  }

  /**
   * A table's host has the buttons to share it and to see who is there at the top, with the host's own. Everybody else
   * has them at the side.
   * @param {RoomSnapshot} room
   */
  placeHostControls({ state, isHost, seat }) {
    const { hosting, sharing, people } = this;
    const hostsTable = isHost && (seat === null || Boolean(state.table)) && !this.isOnTv;
    hosting.show(state);
    if ((hostsTable ? this.hostArea : this.guestArea).hasChildNodes()) return;
    if (hostsTable) hosting.buttons.prepend(sharing.toggle);
    if (hostsTable && state.standing && history.state?.opened) sharing.setOpen(true);
    const forHost = [hosting.buttons, hosting.question, sharing.panel, people.element];
    const forGuest = [people.element, !this.isOnTv && h("p", {}, !hostsTable && sharing.toggle), sharing.panel];
    fill(this.guestArea, ...(hostsTable ? [] : forGuest));
    fill(this.hostArea, ...(hostsTable ? forHost : []));
  }

  /** Passes the unread chat on to the chat, and marks a result as seen once it is on the screen. */
  takeNews() {
    for (const item of inbox.items.filter(({ room }) => room === this.state?.room)) {
      if (item.kind === "chat") this.chat.noteMissed(item.unread ?? 0, () => markSeen(item));
      if (item.kind === "result" && item.game === this.state?.game && this.state?.result && !document.hidden)
        markSeen(item);
    }
  }

  /** @param {State} state */
  snapshot(state) {
    const { presence, seat, joined } = this;
    const challenged = lookUp(state.opponent, () => this.signal.aborted || this.refresh());
    return { state, presence, seat, moves: joined.moves, isHost: Boolean(joined.host), challenged };
  }

  /** @param {State} state */
  onState(state) {
    const before = this.state;
    const seat = ownSeat(state.players);
    if (!this.board || (seat === null) !== (this.seat === null)) {
      this.board = new Board(state.rules, seat === null ? undefined : (move) => this.play(move));
      // The buttons for stepping are above the text that they change, so that they stay under the finger.
      const below = [this.rewind.element, this.status, this.ratings, this.dailyArea, this.board.controls];
      fill(this.boardArea, this.board.element, ...below);
    }
    // A table's board is cleared two seconds after a game, which is too soon to read why the seat was lost.
    if (before?.missed?.seat === this.seat && seat === null)
      lastingBanner("seat", `You no longer have the seat. ${showMissed(before.missed.reason, "You")}`);
    this.seat = seat;
    this.state = state;
    this.joined.moves = updateMoves(this.joined.moves, this.earlierChat ? undefined : before, state);
    const room = this.snapshot(state);
    if (state.ply !== room.moves.length && !this.isOnTv) this.catchUp();
    if (!before) this.mount();
    this.chat.show(room);
    if (this.earlierChat) this.chat.restore(this.earlierChat);
    this.earlierChat = undefined;
    this.lesson.show(room).catch(() => undefined);
    const inviting = state.status === "waiting" && room.isHost && !state.opponent && !state.standing;
    if (inviting !== this.invite.hasChildNodes()) fill(this.invite, inviting && invitation(state.room));
    this.seats.synchronise();
    this.rewind.show(room);
    // While a move is being sent, a repeat of the same state must not enable the board for a second move.
    if (!this.sending || before?.version !== state.version) this.showBoard();
    if (state.match?.status === "finished" && state.rated) this.showRatings(state).catch(() => undefined);
    if (state.daily && seat !== null) this.showDailyResult(state).catch(() => undefined);
    this.board.controls.hidden = seat === null || state.status !== "playing";
    this.refresh();
    this.takeNews();
    if (before && before.version !== state.version) this.react(before, state);
  }

  /**
   * Fetches the move list again after the server has skipped states. The delay is random and grows with the audience,
   * so that the spectators do not all ask at once.
   */
  catchUp() {
    const fetchMoves = () => {
      this.catchingUp = undefined;
      if (!this.signal.aborted && this.state?.ply !== this.joined.moves.length)
        ask("watch", { room: this.joined.room }).catch(() => undefined);
    };
    this.catchingUp ??= setTimeout(fetchMoves, Math.random() * 2 * (this.presence?.spectators ?? 0));
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  react(before, state) {
    const began = state.turn !== null && (before.turn === null || before.game !== state.game);
    const mine = state.turn !== null && state.turn === this.seat;
    if (began ? this.seat !== null : mine && before.ply !== state.ply) sound("turn");
    else if (state.result && !before.result) sound("end");
    else if (before.ply !== state.ply) sound("move");
    // The button that started the game is now hidden, so keyboard focus would be lost. Move it to the board.
    const active = document.activeElement;
    if (began && (active === document.body || (active instanceof HTMLElement && !active.offsetParent)))
      this.board?.focus();
  }

  showBoard() {
    const { state, rewind } = this;
    const past = rewind.pastPosition();
    if (past) this.board?.show(past.rows, past.last, false);
    else if (state) this.board?.show(state.rows, state.last_move, state.turn !== null && state.turn === this.seat);
  }

  tick() {
    this.seats.tick();
    this.actions.tick();
    if (this.state?.match?.status === "playing") this.tournament?.tick();
  }

  /** @param {RoomSnapshot} room */
  describe(room) {
    const [title, detail] = this.rewind.pastPosition()?.headline ?? headline(room);
    const latest = h("p", {}, h("strong", {}, title), " ", h("span", {}, detail, ...this.rewind.verdict()));
    if (this.status.textContent !== latest.textContent) fill(this.status, ...latest.childNodes);
    setTitle(headline(room)[0]);
  }

  /** @param {RoomSnapshot} room */
  listMoves({ state, moves }) {
    const items = moves.map((move, ply) => h("li", {}, showMove(state.players, move), this.rewind.mistakeAt(ply)));
    if (this.list.textContent === items.map((item) => item.textContent).join("")) return;
    fill(this.list, ...items);
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {State} state */
  async showRatings({ room, game, players }) {
    const { match } = await askWithRetry(this.signal, "analysis", { room, game });
    if (match?.unrated) return void fill(this.ratings, h("span", {}, showUnrated(match.unrated)));
    const whose = (/** @type {number} */ seat) => (seat === this.seat ? "Your rating" : nameOf(players, seat));
    fill(
      this.ratings,
      ...(match?.ratings ?? []).map((change, seat) => change && h("span", {}, `${whose(seat)}: ${showRating(change)}`)),
    );
  }

  /** @param {State} state */
  async showDailyResult(state) {
    const daily = state.result && (await askWithRetry(this.signal, "daily", {}));
    if (state === this.state)
      fill(this.dailyArea, daily && daily.date === state.daily && !daily.you.room && dailyResult(daily));
  }

  refresh() {
    const { state, presence, seat } = this;
    if (!state) return;
    const room = this.snapshot(state);
    this.describe(room);
    this.listMoves(room);
    this.seats.show(room, this.chat.speakers);
    for (const widget of [this.actions, this.table, this.activity, this.people]) widget?.show(room);
    this.placeHostControls(room);
    const audience = presence?.spectators ? ` ${presence.spectators} watching.` : "";
    const full =
      seat === null && state.status !== "waiting" && !state.table && !state.at_table && !this.isOnTv
        ? " Both seats are taken, so you are watching."
        : "";
    this.facts.textContent = `${state.rated ? "Rated game" : "Game"} ${state.game}: ${showTerms(state)}.${audience}${full}`;
  }

  /** @param {{row: number, take: number}} move */
  async play(move) {
    const { room, game, ply, undone } = /** @type {State} */ (this.state);
    this.sending = true;
    try {
      await askWithRetry(this.signal, "move", { room, game, ply, undone, ...move });
    } catch (why) {
      notify(/** @type {Error} */ (why).message);
      this.showBoard();
    }
    this.sending = false;
  }

  /** @param {Message} event */
  onEvent(event) {
    if (event.type === "joined") [this.joined, this.earlierChat] = [event, event.chat];
    // A `line` follows if the user still has a place.
    if (event.type === "joined" && event.seat === null) this.table.setPosition(null);
    if (event.type === "notice" && event.kind === "declined" && !this.state?.opponent)
      notify(`${nameAmong(event.from, [])} has declined.`);
    if (event.type === "line") this.table.setPosition(event.position);
    if (event.type === "asides") this.chat.addAsides(event.chat);
    if (event.type === "state") this.onState(event);
    if (event.type === "chat") this.chat.receive(event);
    if (event.type === "clock" && this.state) {
      this.state.clock = event.clock;
      this.seats.synchronise();
    }
    if (event.type === "presence") {
      this.presence = event;
      this.actions.notePresence(event, this.seat);
      if (this.state) this.chat.show(this.snapshot(this.state));
    }
    if (["line", "chat", "presence"].includes(event.type)) this.refresh();
  }
}
