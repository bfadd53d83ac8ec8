// Lets a spectator step back through a live game, and see who stands to win if they ask for that.

import { ask } from "../net/server.js";
import { rowsAfter } from "../room-logic.js";
import { button, h, setPressed } from "./dom.js";
import { nameOf } from "./words.js";

/** Shared by all rooms, so that the choice lasts when the TV page moves to the next game. */
let wantsEvaluation = false;

/**
 * @param {string} room
 * @param {() => void} onStep
 */
export function rewindControls(room, onStep) {
  /** @type {number | null} How many moves into the game the spectator is looking, or null for the live position. */
  let ply = null;
  /** @type {State | undefined} */
  let state;
  /** @type {Move[]} */
  let moves = [];
  /** @type {Messages["evaluation"] | undefined} */
  let evaluation;
  const words = h("p", { class: "offer faint", role: "status" });
  const back = button("Back", () => step(-1));
  const next = button("Next", () => step(1));
  const live = button("Live", () => step(Infinity));
  const toggle = button("Who stands to win", () => {
    wantsEvaluation = !wantsEvaluation;
    paint();
    return fetchEvaluation();
  });
  const element = h("div", {}, h("div", { class: "row controls" }, back, next, live, toggle), words);

  /** @param {number} plies */
  function step(plies) {
    const wanted = Math.max(0, (ply ?? moves.length) + plies);
    ply = wanted < moves.length ? wanted : null;
    paint();
    onStep();
  }

  async function fetchEvaluation() {
    if (!wantsEvaluation || element.hidden || toggle.hidden || evaluation?.version === state?.version) return;
    evaluation = await ask("evaluate", { room });
    paint();
  }

  function paint() {
    back.disabled = (ply ?? moves.length) === 0;
    next.disabled = live.disabled = ply === null;
    live.classList.toggle("primary", ply !== null);
    setPressed(toggle, wantsEvaluation);
    const favoured =
      wantsEvaluation && evaluation?.version === state?.version ? evaluation?.favoured[ply ?? moves.length] : undefined;
    const leader = favoured === undefined || !state ? "" : `${nameOf(state.players, favoured)} stands to win.`;
    words.textContent = (ply === null ? "" : `Move ${ply} of ${moves.length}. `) + leader;
  }

  /** @param {RoomSnapshot} latest */
  function show(latest) {
    if (latest.seat !== null || latest.state.game !== state?.game || (ply ?? 0) >= latest.moves.length) ply = null;
    ({ state, moves } = latest);
    element.hidden = latest.seat !== null || state.status === "waiting";
    toggle.hidden = state.match?.status === "playing";
    paint();
    fetchEvaluation().catch(() => undefined);
  }

  const pastPosition = () =>
    ply !== null && state && { rows: rowsAfter(state.rules, moves.slice(0, ply)), last: moves[ply - 1] ?? null };
  return { element, show, pastPosition };
}
