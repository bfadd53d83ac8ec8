// Draws a room, for both the room page and the TV page.

import { showUnits } from "../language/formats.js";
import { joinDetails, sentences, t } from "../language/text.js";
import { inbox, markSeen, watchInbox } from "../net/inbox.js";
import { lookUp } from "../net/people.js";
import { ask, askWithRetry, ownSeat } from "../net/server.js";
import { updateMoves } from "../room-logic.js";
import { giftSeconds, roomActions } from "../widgets/actions.js";
import { afterword } from "../widgets/afterword.js";
import { alertSettings, sound } from "../widgets/attention.js";
import { lastingBanner } from "../widgets/banners.js";
import { Board } from "../widgets/board.js";
import { Chat } from "../widgets/chat.js";
import { fill, h, isUsable, notify, setText, setTitle } from "../widgets/dom.js";
import { headline } from "../widgets/headline.js";
import { invitation } from "../widgets/invitation.js";
import { lessonPanel } from "../widgets/lesson.js";
import { Mutes } from "../widgets/mutes.js";
import { nameAmong, nameOf } from "../widgets/names.js";
import { describeOffer } from "../widgets/offers.js";
import { PersonMenu } from "../widgets/person-menu.js";
import { rewindControls } from "../widgets/rewind.js";
import { roomTools } from "../widgets/room-tools.js";
import { Seats } from "../widgets/seats.js";
import { Status } from "../widgets/status.js";
import { tableActivity } from "../widgets/table-activity.js";
import { tableDetails } from "../widgets/table.js";
import { tournamentBar } from "../widgets/tournament-bar.js";
import { showCode, showMissed, showMove, showTerms } from "../widgets/words.js";

/** @param {State} state */
const positionOf = ({ game, undone, ply, status }) => [game, undone, ply, status].join();

export class RoomView {
  boardArea = h("div", { class: "board-holder" });
  /** The status and the buttons, which stay on the screen however tall the board is. */
  dock = h("div", { class: "dock" });
  underDock = h("div");
  overGame = h("div");
  invite = h("div");
  lesson = lessonPanel();
  facts = h("span");
  list = h("ol", { class: "scroll moves", tabindex: 0, "aria-label": t("room.moves") });
  /** @type {Board | undefined} */
  board;
  /** @type {State | undefined} */
  state;
  /** @type {Presence | undefined} */
  presence;
  /** @type {number | null} */
  seat = null;
  sending = false;
  /** What the last action did. It is shown until the position changes. */
  news = "";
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
    const { room } = joined;
    this.signal = signal;
    this.joined = joined;
    this.isOnTv = isOnTv;
    this.mutes = new Mutes(room);
    this.menu = new PersonMenu(room, this.mutes);
    const { drawName } = this.menu;
    this.seats = new Seats(drawName);
    this.status = new Status(room);
    this.actions = roomActions(room, (news) => this.say(news));
    this.chat = new Chat(room, this.mutes, drawName);
    this.table = tableDetails(room, signal, this.actions.name.save, drawName);
    this.actions.mainRow.append(...this.table.buttons);
    this.activity = isOnTv ? undefined : tableActivity(room, signal, drawName);
    this.tools = roomTools(room, drawName, isOnTv);
    this.afterword = afterword(signal);
    this.tournament = joined.tournament && joined.seat !== null ? tournamentBar(joined.tournament, signal) : undefined;
    if (this.tournament) this.actions.firstPlace.append(this.tournament.pause);
    this.rewind = rewindControls(room, () => {
      if (this.seat !== null) return;
      this.showBoard();
      this.refresh();
    });
    this.mount = (/** @type {State} */ state) => fill(view, this.layOut(state));
    watchInbox(signal, () => this.takeNews());
  }

  /** @param {State} state */
  layOut(state) {
    const { actions, chat, tools } = this;
    const title = h("h1", { class: "unseen" }, t("room.title", { code: showCode(state.room) }));
    const above = h("div", { class: "above" }, title, this.overGame, tools.above, this.lesson.element, this.invite);
    const facts = h("div", { class: "facts" }, h("p", {}, this.tournament?.stage, this.facts), chat.unreadButton);
    fill(this.dock, this.status.element, !this.isOnTv && actions.mainRow, this.rewind.element);
    const game = h("div", { class: "game" }, above, facts, this.seats.element, this.boardArea, this.dock);
    const middle = h("div", {}, game, this.underDock, this.afterword.element, this.activity?.element);
    const side = h("aside", {}, chat.element, h("h2", {}, t("room.moves")), this.list, tools.aside, alertSettings());
    return h("div", { class: "split" }, middle, side, this.menu.element);
  }

  /** @param {State} state */
  placeControls(state) {
    const { name, mainRow, lesserRow } = this.actions;
    // A player needs the screen for the board, so the room's title goes under it.
    const titlePlace = this.seat === null ? this.overGame : this.underDock;
    if (this.table.heading.parentElement !== titlePlace) titlePlace.prepend(this.table.heading);
    if (this.isOnTv) return;
    // A table's seat comes and goes while a visitor types their name, so there the field has a place of its own.
    if (name.element.hidden) name.element.remove();
    else if (!name.element.isConnected) (state.table ? this.underDock : mainRow).prepend(name.element);
    // A spectator's buttons for stepping through the game take the place of the lesser actions.
    const place = this.rewind.element.hidden ? this.dock : this.underDock;
    if (lesserRow.parentElement !== place) place.append(lesserRow);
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
    const [before, focused] = [this.state, document.activeElement];
    const seat = ownSeat(state.players);
    if (!this.board || (seat === null) !== (this.seat === null)) {
      this.board?.controls.remove();
      this.board = new Board(state.rules, seat === null ? undefined : (move) => this.play(move));
      fill(this.boardArea, this.board.element);
      this.actions.mainRow.append(this.board.controls);
    }
    // A table's board is cleared two seconds after a game, which is too soon to read why the seat was lost.
    if (before?.missed?.seat === this.seat && seat === null)
      lastingBanner("seat", sentences(t("room.seat_lost"), showMissed(before.missed.reason)));
    this.seat = seat;
    this.state = state;
    if (before && positionOf(before) !== positionOf(state)) this.news = "";
    else if (before?.version === state.version - 1 && !this.earlierChat) this.noteGift(state);
    this.joined.moves = updateMoves(this.joined.moves, this.earlierChat ? undefined : before, state);
    const room = this.snapshot(state);
    if (state.ply !== room.moves.length && !this.isOnTv) this.catchUp();
    if (!before) this.mount(state);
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
    void this.afterword.show(room);
    this.board.controls.hidden = seat === null || state.status !== "playing";
    this.refresh(focused);
    this.takeNews();
    if (before && before.version !== state.version) this.makeSound(before, state);
    // A game has begun or ended, so the next action is somewhere else.
    const isNewPhase = before?.status !== state.status || before.game !== state.game;
    const isAdrift =
      focused === document.body ? before : focused?.tagName === "MAIN" || this.boardArea.contains(focused);
    if (isNewPhase && isAdrift && seat !== null && state.status !== "waiting") this.focusNextAction();
  }

  /**
   * The protocol has no event for a gift of time. It shows as a clock that has more than it should.
   * @param {State} state
   */
  noteGift({ clock, players }) {
    const leastGain = (giftSeconds * 1000 * 2) / 3;
    const to = clock?.remaining_ms.findIndex((left, seat) => left - this.seats.remaining(seat) > leastGain) ?? -1;
    if (to < 0) return;
    const values = {
      giver: nameOf(players, 1 - to),
      receiver: nameOf(players, to),
      time: showUnits(giftSeconds, "second", "long"),
    };
    if (this.seat === null) this.news = t("gift.between", values);
    else this.news = t(to === this.seat ? "gift.received" : "gift.given", values);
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
  makeSound(before, state) {
    const began = state.turn !== null && (before.turn === null || before.game !== state.game);
    const mine = state.turn !== null && state.turn === this.seat;
    if (began ? this.seat !== null : mine && before.ply !== state.ply) sound("turn");
    else if (state.result && !before.result) sound("end");
    else if (before.ply !== state.ply) sound("move");
  }

  focusNextAction() {
    if (this.seat !== null && this.state?.status === "playing") return this.board?.focus();
    const controls = /** @type {HTMLElement[]} */ ([...this.dock.querySelectorAll("button, .button")]);
    controls.find(isUsable)?.focus({ preventScroll: true });
  }

  showBoard() {
    const { state, rewind } = this;
    const past = rewind.pastPosition();
    if (past) this.board?.show(past.rows, past.last, false);
    else if (state) this.board?.show(state.rows, state.last_move, state.turn !== null && state.turn === this.seat);
  }

  tick() {
    for (const widget of [this.seats, this.actions, this.status, this.menu.status]) widget.tick();
    if (this.state?.match?.status === "playing") this.tournament?.tick();
  }

  /** @param {string} news */
  say(news) {
    this.news = news;
    if (this.state) this.describe(this.snapshot(this.state));
  }

  /** @param {RoomSnapshot} room */
  describe(room) {
    const [title, detail] = this.rewind.pastPosition()?.headline ?? headline(room);
    const latest = sentences(describeOffer(room), this.news);
    // There is room for about three lines, so during a game an offer or news takes the place of the last move.
    const text = sentences(latest, (!latest || room.state.result) && detail, !this.isOnTv && this.table.describe(room));
    this.status.show(title, [text, ...this.rewind.verdict()]);
    this.menu.status.show(title, [text]);
    setTitle(headline(room)[0]);
  }

  /** @param {RoomSnapshot} room */
  listMoves({ state, moves }) {
    const items = moves.map((move, ply) => h("li", {}, showMove(state.players, move), this.rewind.mistakeAt(ply)));
    if (this.list.textContent === items.map((item) => item.textContent).join("")) return;
    fill(this.list, ...items);
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {Element | null} [focused] What had the keyboard's focus before anything was redrawn. */
  refresh(focused = document.activeElement) {
    const { state, presence, seat, actions } = this;
    if (!state) return;
    const room = this.snapshot(state);
    this.seats.show(room, this.chat.speakers);
    for (const widget of [actions, this.table, this.activity, this.tools, this.menu]) widget?.show(room);
    this.placeControls(state);
    this.describe(room);
    this.listMoves(room);
    // Someone who has come for the free seat is not an audience.
    const count = state.status === "waiting" && !state.table ? 0 : presence?.spectators;
    const isShutOut = seat === null && state.status !== "waiting" && !state.table && !state.at_table && !this.isOnTv;
    const facts = [
      t(state.rated ? "room.rated_game" : "room.game", { number: state.game }),
      showTerms(state),
      count && t("room.spectators", { count }),
      isShutOut && t("room.full"),
    ];
    setText(this.facts, joinDetails(...facts));
    if (focused instanceof HTMLElement && focused !== document.body && !isUsable(focused)) this.focusNextAction();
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
      this.say(t("offer.declined", { name: nameAmong(event.from, []) }));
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
