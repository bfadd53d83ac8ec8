// Shows a game and offers no action. It is the embedded view, the TV's wall, and the TV's replays.

import { showAge } from "../language/formats.js";
import { localTitle } from "../language/from-server.js";
import { joinDetails, t } from "../language/text.js";
import { Board } from "./board.js";
import { fill, h, setText } from "./dom.js";
import { headline } from "./headline.js";
import { showName } from "./names.js";
import { Seats } from "./seats.js";
import { showMove, showRecord, showResult, showRules, showTerms } from "./words.js";

export class Display {
  seats = new Seats(showName);
  #badge = h("span", { class: "tag" });
  #title = h("bdi");
  #terms = h("p", { class: "terms faint" });
  #boardArea = h("div", { class: "board-area" });
  #status = h("p", { class: "status" });
  element = h(
    "div",
    { class: "display" },
    h("header", {}, h("h1", {}, this.#badge, this.#title), this.#terms),
    this.seats.element,
    this.#boardArea,
    this.#status,
  );
  /** @type {Board | undefined} */
  #board;
  #boardKey = "";
  /** @type {State | undefined} */
  #state;
  /** @type {Presence | undefined} */
  #presence;

  constructor() {
    this.showMessage("Marienbad", t("display.connecting"));
  }

  /**
   * @param {string} title
   * @param {string} detail
   */
  showMessage(title, detail) {
    this.#state = undefined;
    this.seats.element.hidden = true;
    this.#draw({ rows: [1, 3, 5, 7], max_take: null }, [1, 3, 5, 7], null);
    this.#describe({ badge: "", title: "Marienbad", terms: "" }, [title, detail]);
  }

  /**
   * Takes an event of the live room that is to be shown.
   * @param {Message} event
   */
  onEvent(event) {
    if (event.type === "joined") this.#presence = undefined;
    if (event.type === "presence") this.#presence = event;
    if (event.type === "state") this.#state = event;
    if (event.type === "clock" && this.#state) this.#state.clock = event.clock;
    if (event.type === "state" || event.type === "clock") this.seats.synchronise();
    const [state, presence] = [this.#state, this.#presence];
    if (!state || !["state", "clock", "presence"].includes(event.type)) return;
    const room = { state, presence, seat: null, moves: [], isHost: false };
    this.seats.element.hidden = false;
    this.seats.show(room, []);
    this.#draw(state.rules, state.rows, state.last_move);
    const terms = joinDetails(showTerms(state), state.table && showRecord(state.table));
    const [title, detail] = headline(room);
    const heading = {
      badge: state.turn === null ? "" : t("display.live"),
      title: localTitle(state.title) || "Marienbad",
      terms,
    };
    this.#describe(heading, [title, state.status === "waiting" ? "" : detail]);
  }

  /** @param {Replay} position */
  showReplay({ room, finished_at_ms: finished, rules, players, ply, rows, last_move: last, result }) {
    this.#state = undefined;
    this.seats.element.hidden = false;
    this.seats.show({ state: { players, ply, turn: result || !last ? null : 1 - last.seat }, seat: null }, []);
    this.#draw(rules, rows, last);
    const when = finished ? t("display.played", { when: showAge(finished) }) : t("display.finished");
    const heading = { badge: t("replay.title"), title: room ? when : t("display.two_bots"), terms: showRules(rules) };
    const progress = /** @type {[string, string]} */ (
      last ? [t("move.number", { number: ply }), showMove(players, last)] : [t("replay.the_start"), ""]
    );
    this.#describe(heading, result ? showResult(players, result, rules, null) : progress);
  }

  tick() {
    this.seats.tick();
  }

  /**
   * @param {Pick<Rules, "rows" | "max_take">} rules
   * @param {number[]} rows
   * @param {Move | null} last
   */
  #draw(rules, rows, last) {
    if (!this.#board || this.#boardKey !== rules.rows.join()) {
      [this.#board, this.#boardKey] = [new Board(rules), rules.rows.join()];
      fill(this.#boardArea, this.#board.element);
    }
    this.#board.show(rows, last, false);
  }

  /**
   * @param {{badge: string, title: string, terms: string}} heading
   * @param {[string, string]} status
   */
  #describe({ badge, title, terms }, [status, detail]) {
    this.#badge.hidden = !badge;
    setText(this.#badge, badge);
    setText(this.#title, title);
    setText(this.#terms, terms);
    fill(this.#status, h("strong", {}, status), " ", h("span", {}, detail));
  }
}
