// What the page works out from a room's states. The terminal client has the same logic, and
// tests/fixtures/client-logic.json holds the cases that both must pass.

/**
 * The move list after `state`. It is shorter than `state.ply` if the server has skipped states.
 * @param {Move[]} moves
 * @param {State | undefined} before The previous state. Undefined if `moves` has just come in `joined`.
 * @param {State} state
 */
export function updateMoves(moves, before, state) {
  // If a move was taken back in a state that the server skipped, any of the known moves may have been undone.
  const outdated =
    before && (state.game !== before.game || (state.undone !== before.undone && state.version > before.version + 1));
  const kept = outdated ? [] : moves.slice(0, state.ply);
  return state.last_move && state.ply === kept.length + 1 ? [...kept, state.last_move] : kept;
}

/**
 * The board once `moves` have been played.
 * @param {Rules} rules
 * @param {Move[]} moves
 */
export const rowsAfter = (rules, moves) =>
  rules.rows.map((size, row) => moves.reduce((left, move) => left - (move.row === row ? move.take : 0), size));

/**
 * The text to show after a name, so that nobody is mistaken for a bot, a program, the operator, or someone else of the
 * same name.
 * @param {Named} one
 * @param {(Named | null)[]} peopleShown The people who are shown on the same screen as `one`.
 * @param {(role: "program" | "person" | "player") => string} wordFor
 */
export function nameSuffix(one, peopleShown, wordFor) {
  if (one.bot) return "";
  const isNamesake = (/** @type {Named | null} */ other) =>
    other && !other.bot && other.id !== one.id && other.name.toLowerCase() === one.name.toLowerCase();
  // A name with # in it could imitate another player's id suffix, so it always gets its own.
  const tagged = peopleShown.some(isNamesake) || one.name.includes("#");
  const kind = one.program ? "program" : /bot|program|ボット|プログラム/i.test(one.name) && "person";
  const role = kind || (/operator/i.test(one.name) && "player");
  return `${role ? ` (${wordFor(role)})` : ""}${tagged ? ` #${one.id.slice(-4)}` : ""}`;
}

/**
 * What a finished game means for the match or series that it belongs to.
 * @param {State} state
 */
export function endingOf({ match, series_goes_on: seriesGoesOn, series_winner: seriesWinner }) {
  if (match?.status === "playing") return "match_goes_on";
  if (match?.status === "called_off") return match.forfeited ? "match_forfeited" : "match_called_off";
  if (seriesGoesOn) return "series_goes_on";
  if (typeof seriesWinner === "number") return "series_over";
  return match ? "match_over" : "game_over";
}

/**
 * Whether the game is over, and no other follows automatically.
 * @param {State} state
 */
export const isConcluded = (state) =>
  state.status === "finished" && !["match_goes_on", "series_goes_on"].includes(endingOf(state));
