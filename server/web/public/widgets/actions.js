// What can be done at a table besides moving. The buttons stay in place and are shown or hidden, so that the
// keyboard's focus survives each new state.

import { ask, renameIfTyped, self, server, tokens } from "../net/server.js";
import { button, carefulButton, h, link, notify, settle } from "./dom.js";
import { address, go } from "../site.js";
import { Offers } from "./offers.js";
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

/** @param {string} passed */
async function nextLesson(passed) {
  const { lessons } = await ask("lessons", {});
  const next = lessons[lessons.findIndex(({ id }) => id === passed) + 1];
  if (next) return go(`r/${(await ask("learn", { lesson: next.id })).room}`, false, { opened: true });
  go("#learn");
  return notify("That was the last lesson.");
}

export class Actions {
  #name = h("input", { autocomplete: "nickname" });
  #advice = h("p", { class: "status", role: "status" });
  #claimAt = Infinity;
  #claimAborts = false;
  #position = "";
  #opponent = "";
  #lesson = "";
  #offers;
  #parts;

  /** @param {string} room */
  constructor(room) {
    const primary = { class: "primary" };
    const sit = async () => {
      await renameIfTyped(this.#name);
      await ask("join", { room });
    };
    const sitAsGuest = () => {
      tokens.standApart();
      history.replaceState({ sits: true }, "");
      server.change("chosen");
    };
    const hint = async () => (this.#advice.textContent = showAdvice(await ask("hint", { room })));
    this.#offers = new Offers(room);
    this.#parts = {
      name: h("label", {}, "Your name", this.#name),
      sit: button("Take the seat", sit, primary),
      second: button("Take the other seat as a new guest", sitAsGuest),
      close: button("Close the room", () => ask("close", { room }).then(() => go("./"))),
      hint: button("Hint", hint),
      give: button("Give 15 s", () => ask("give_time", { room })),
      claim: button("", () => ask("claim", { room }), primary),
      resign: carefulButton("Resign", "Really resign?", () => ask("resign", { room })),
      next: button("Next lesson", () => nextLesson(this.#lesson), primary),
      again: link("Another match", "#match-rated", "button primary"),
      standings: link("Standings", "./"),
      review: link("Review", "./"),
      remove: carefulButton("Remove opponent", "Ban them from this room, and reset the score?", () =>
        ask("remove", { room, player: this.#opponent }),
      ),
    };
    this.#name.addEventListener("keydown", ({ key }) => key === "Enter" && this.#parts.sit.click());
    const { line, agree, decline } = this.#offers;
    const controls = h("div", { class: "row controls" }, agree, decline, ...Object.values(this.#parts));
    this.element = h("div", {}, line, controls, this.#advice);
  }

  /**
   * @param {Presence} presence
   * @param {number | null} seat
   */
  notePresence(presence, seat) {
    this.#claimAt = performance.now() + ((seat === null ? null : presence.claim_in_ms?.[1 - seat]) ?? Infinity);
    this.#claimAborts = seat !== null && Boolean(presence.claim_aborts?.[1 - seat]);
  }

  /** @param {RoomSnapshot} room */
  show(room) {
    const { state, seat, isHost } = room;
    const [waiting, playing, finished] = ["waiting", "playing", "finished"].map((each) => state.status === each);
    const free = waiting && !state.opponent;
    const seated = seat !== null;
    const opponent = seated ? state.players[1 - seat] : null;
    const passed = Boolean(state.lesson) && seated && state.result?.winner === seat;
    /** @type {Record<string, unknown>} */
    const visible = {
      name: free && !seated,
      sit: free && !seated,
      second: free && seated && !history.state?.opened,
      close: free && isHost && seated,
      hint: playing && opponent?.bot,
      claim: playing && this.#claimAt < Infinity,
      resign: playing && seated,
      next: passed,
      give: playing && seated && state.clock && !state.match && !opponent?.bot,
      standings: state.tournament && (!seated || state.match?.status !== "playing"),
      again: seated && !state.tournament && state.match && state.match.status !== "playing",
      review: finished && state.match?.status !== "playing",
      remove: finished && isHost && opponent && !opponent.bot,
    };
    for (const [name, part] of Object.entries(this.#parts)) part.hidden = !visible[name];
    this.#offers.show(room);
    this.#parts.hint.disabled = state.turn !== seat;
    this.#name.placeholder = self.name;
    this.#opponent = opponent?.id ?? "";
    this.#lesson = state.lesson ?? "";
    this.#parts.standings.href = address(`t/${state.tournament}`);
    this.#parts.review.href = address(`g/${state.room}/${state.game}`);
    const position = `${state.game}/${state.undone}/${state.ply}/${state.status}`;
    if (position !== this.#position) this.#advice.textContent = "";
    if (finished && this.#position.endsWith("playing")) settle(this.element);
    this.#position = position;
    this.tick();
  }

  tick() {
    const wait = this.#claimAt - performance.now();
    if (wait === Infinity) return;
    this.#parts.claim.disabled = wait > 0;
    const verb = this.#claimAborts ? "Abort the game" : "Claim the win";
    const label = wait > 0 ? `${verb} in ${showTime(wait)}` : verb;
    if (this.#parts.claim.textContent !== label) this.#parts.claim.textContent = label;
  }
}
