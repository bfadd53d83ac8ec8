// Lets a spectator step back through a live game. If they ask, it also shows who stands to win, and the mistakes.

import { t } from "../language/text.js";
import { ask } from "../net/server.js";
import { rowsAfter } from "../room-logic.js";
import { button, h, setPressed } from "./dom.js";
import { nameOf } from "./names.js";
import { explainMistake } from "./why.js";
import { showMove } from "./words.js";

/** Shared by all rooms, so that the choice lasts when the TV page moves to the next game. */
let wantsEvaluation = false;

/**
 * @param {string} room
 * @param {() => void} onChange Is called when another position is to be shown, or more is known about it.
 */
export function rewindControls(room, onChange) {
  /** @type {number | null} How many moves into the game the spectator is looking, or null for the live position. */
  let ply = null;
  /** @type {State | undefined} */
  let state;
  /** @type {Move[]} */
  let moves = [];
  /** @type {Messages["evaluation"] | undefined} It may be a move behind, but never has a move that was not played. */
  let evaluation;
  const back = button(t("step.back"), () => step(-1));
  const forward = button(t("step.forward"), () => step(1));
  const live = button(t("display.live"), () => step(Infinity));
  const toggle = button(t("analysis.toggle"), () => {
    wantsEvaluation = !wantsEvaluation;
    paint();
    onChange();
    return fetchEvaluation();
  });
  const element = h("div", { class: "rewind" }, back, forward, live, toggle);
  const isEvaluating = () => wantsEvaluation && !element.hidden && !toggle.hidden;

  /** @param {number} plies */
  function step(plies) {
    const wanted = Math.max(0, (ply ?? moves.length) + plies);
    ply = wanted < moves.length ? wanted : null;
    paint();
    onChange();
  }

  async function fetchEvaluation() {
    if (!isEvaluating() || evaluation?.version === state?.version) return;
    const latest = await ask("evaluate", { room });
    if (latest.version !== state?.version) return; // The newer state asks again.
    evaluation = latest;
    onChange();
  }

  function paint() {
    back.disabled = (ply ?? moves.length) === 0;
    forward.disabled = live.disabled = ply === null;
    live.classList.toggle("primary", ply !== null);
    setPressed(toggle, wantsEvaluation);
  }

  /** @param {RoomSnapshot} latest */
  function show(latest) {
    const isSameGame = latest.state.game === state?.game;
    if (latest.seat !== null || !isSameGame || (ply ?? 0) >= latest.moves.length) ply = null;
    if (!isSameGame || latest.state.undone !== state?.undone) evaluation = undefined;
    ({ state, moves } = latest);
    element.hidden = latest.seat !== null || state.status === "waiting";
    toggle.hidden = state.match?.status === "playing";
    paint();
    fetchEvaluation().catch(() => undefined);
  }

  /** The earlier position that the spectator is looking at, if they have stepped back. */
  function pastPosition() {
    if (ply === null || !state) return undefined;
    const last = moves[ply - 1] ?? null;
    /** @type {[string, string]} */
    const headline = last
      ? [t("move.number_of", { number: ply, total: moves.length }), showMove(state.players, last)]
      : [t("replay.the_start"), t("step.press_live")];
    return { rows: rowsAfter(state.rules, moves.slice(0, ply)), last, headline };
  }

  /** @param {number} index The number of moves before the one in question. */
  function mistakeAt(index) {
    const mistake = isEvaluating() && evaluation?.mistakes.find((each) => each.ply === index);
    return mistake && state && explainMistake(state.rules, mistake);
  }

  /** What the spectator has asked to know about the position in view. */
  function verdict() {
    const played = ply ?? state?.ply ?? 0;
    const favoured = isEvaluating() ? evaluation?.favoured[played] : undefined;
    if (favoured === undefined || !state) return [];
    return [h("small", {}, t("analysis.favoured", { name: nameOf(state.players, favoured) })), mistakeAt(played - 1)];
  }

  return { element, show, pastPosition, mistakeAt, verdict };
}
