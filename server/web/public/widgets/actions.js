// The buttons for everything in a room other than moving. They are shown and hidden rather than rebuilt, so that a new
// state does not lose keyboard focus.

import { ask, renameIfTyped, self, server, tokens } from "../net/server.js";
import { button, confirmButton, guarded, h, link, notify, setText, ignoreTapsBriefly } from "./dom.js";
import { urlOf, go } from "../site.js";
import { latestStandingsOf } from "../net/tournaments.js";
import { offerButtons } from "./offers.js";
import { showTime } from "./words.js";

/** @param {Advice} advice */
function showAdvice({ winning, leave, move, stall }) {
  if (stall)
    return `No move wins. Take ${stall.take} from row ${stall.row + 1}: the longer the game, the likelier a slip.`;
  if (move) return `Take ${move.take} from row ${move.row + 1}.`;
  if (leave) return `Aim to leave ${leave.join("-")}. Ask again for the move.`;
  return winning
    ? "You can force a win. Ask again for what to aim at."
    : "Against perfect play this position is lost. Ask again for what to try.";
}

/** @param {string} tournament */
const organises = (tournament) => latestStandingsOf(tournament)?.organiser === self.id;

/** @param {string} passed */
async function nextLesson(passed) {
  const { lessons } = await ask("lessons", {});
  const next = lessons[lessons.findIndex(({ id }) => id === passed) + 1];
  if (next) return go(`r/${(await ask("learn", { lesson: next.id })).room}`, false, { opened: true });
  go("#learn");
  return notify("That was the last lesson.");
}

/** @param {string} room */
export function roomActions(room) {
  let [claimAt, claimAborts] = [Infinity, false];
  let [lastPosition, opponentId, lesson] = ["", "", ""];
  const nameInput = h("input", { autocomplete: "nickname" });
  const advice = h("p", { class: "status", role: "status" });
  const primary = { class: "primary" };
  const saveName = () => renameIfTyped(nameInput);
  const sit = () => saveName().then(() => ask("join", { room }));
  const sitAsGuest = () => {
    tokens.useSeparateGuest();
    history.replaceState({ sits: true }, "");
    server.change("chosen");
  };
  const hint = async () => (advice.textContent = showAdvice(await ask("hint", { room })));
  const offers = offerButtons(room);
  const removeOpponent = () => ask("remove", { room, player: opponentId });
  const parts = {
    name: h("label", {}, "Your name", nameInput),
    sit: button("Take the seat", sit, primary),
    second: button("Take the other seat as a new guest", sitAsGuest),
    close: button("Close the room", () => ask("close", { room }).then(() => go("./"))),
    hint: button("Hint", hint),
    give: button("Give 15 s", () => ask("give_time", { room })),
    claim: button("", () => ask("claim", { room }), primary),
    resign: confirmButton("Resign", "Really resign?", () => ask("resign", { room })),
    next: button("Next lesson", () => nextLesson(lesson), primary),
    again: link("Another match", "#match-rated", "button primary"),
    standings: link("Standings", "./"),
    review: link("Review", "./"),
    remove: confirmButton("Remove opponent", "Ban them from this room, and reset the score?", removeOpponent),
  };
  // Someone who is in line has no button left to press, so their name is saved as soon as they have typed it.
  const submitName = guarded(() => saveName().then(() => nameInput.value.trim() && notify("Your name is saved.")));
  nameInput.addEventListener("keydown", ({ key }) => key === "Enter" && !parts.sit.hidden && parts.sit.click());
  nameInput.addEventListener("change", () => parts.sit.hidden && self.id && submitName());
  const controls = h("div", { class: "row controls" }, offers.agree, offers.decline, ...Object.values(parts));
  const element = h("div", {}, offers.description, controls, advice);

  /**
   * @param {Presence} presence
   * @param {number | null} seat
   */
  function notePresence(presence, seat) {
    claimAt = performance.now() + ((seat === null ? null : presence.claim_in_ms?.[1 - seat]) ?? Infinity);
    claimAborts = seat !== null && Boolean(presence.claim_aborts?.[1 - seat]);
  }

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    const { state, seat, isHost } = snapshot;
    const [waiting, playing, finished] = ["waiting", "playing", "finished"].map((each) => state.status === each);
    const free = waiting && !state.opponent;
    const seated = seat !== null;
    const opponent = seated ? state.players[1 - seat] : null;
    const passed = Boolean(state.lesson) && seated && state.result?.winner === seat;
    /** @type {Record<string, unknown>} */
    const visible = {
      name: (free || state.table) && !seated,
      sit: free && !seated,
      second: free && seated && !history.state?.opened,
      close: free && isHost && seated && !state.table,
      hint: playing && opponent?.bot,
      claim: playing && claimAt < Infinity,
      resign: playing && seated,
      next: passed,
      give: playing && seated && state.clock && !state.match && !opponent?.bot,
      standings: state.tournament && (!seated || state.match?.status !== "playing" || organises(state.tournament)),
      again: seated && !state.tournament && state.match && state.match.status !== "playing",
      review: finished && state.match?.status !== "playing",
      remove: finished && isHost && opponent && !opponent.bot,
    };
    for (const [name, part] of Object.entries(parts)) part.hidden = !visible[name];
    offers.show(snapshot);
    parts.hint.disabled = state.turn !== seat;
    nameInput.placeholder = self.name;
    opponentId = opponent?.id ?? "";
    lesson = state.lesson ?? "";
    parts.standings.href = urlOf(`t/${state.tournament}`);
    parts.review.href = urlOf(`g/${state.room}/${state.game}`);
    const position = `${state.game}/${state.undone}/${state.ply}/${state.status}`;
    if (position !== lastPosition) advice.textContent = "";
    if (finished && lastPosition.endsWith("playing")) ignoreTapsBriefly(element);
    lastPosition = position;
    tick();
  }

  function tick() {
    const wait = claimAt - performance.now();
    if (wait === Infinity) return;
    parts.claim.disabled = wait > 0;
    const verb = claimAborts ? "Abort the game" : "Claim the win";
    setText(parts.claim, wait > 0 ? `${verb} in ${showTime(wait)}` : verb);
  }

  /** @param {HTMLElement[]} buttons Other ways to get a game, which belong beside "Take the seat". */
  const addSeatButtons = (buttons) => parts.sit.after(...buttons);

  /** @param {HTMLElement} extra */
  const addButton = (extra) => parts.resign.after(extra);
  return { element, notePresence, show, tick, saveName, addSeatButtons, addButton };
}
