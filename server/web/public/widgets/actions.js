// The buttons for everything in a room other than moving: a row for the main action, and under it three places for
// lesser ones. Each button keeps its place, and is shown and hidden rather than rebuilt, so that a new state neither
// moves it nor loses the keyboard's focus.

import { showTime, showUnits } from "../language/formats.js";
import { t } from "../language/text.js";
import { ask, self, server, tokens } from "../net/server.js";
import { latestStandingsOf } from "../net/tournaments.js";
import { go, urlOf } from "../site.js";
import { button, confirmButton, h, ignoreTapsBriefly, link, notify, setText } from "./dom.js";
import { closeRoom } from "./host-controls.js";
import { nameField } from "./name-field.js";
import { offerButtons } from "./offers.js";

export const giftSeconds = 15;

/** @param {Advice} advice */
function showAdvice({ winning, leave, move, stall }) {
  if (stall) return t("hint.stall", { count: stall.take, row: stall.row + 1 });
  if (move) return t("hint.move", { count: move.take, row: move.row + 1 });
  if (leave) return t("hint.aim", { rows: leave.join("-") });
  return winning ? t("hint.winning") : t("hint.losing");
}

/** @param {string} tournament */
const organises = (tournament) => latestStandingsOf(tournament)?.organiser === self.id;

/** @param {string} passed */
async function nextLesson(passed) {
  const { lessons } = await ask("lessons", {});
  const next = lessons[lessons.findIndex(({ id }) => id === passed) + 1];
  if (next) return go(`r/${(await ask("learn", { lesson: next.id })).room}`, false, { opened: true });
  go("#learn");
  return notify(t("lessons.that_was_last"));
}

function sitAsGuest() {
  tokens.useSeparateGuest();
  history.replaceState({ sits: true }, "");
  server.change("chosen");
}

/**
 * @param {string} room
 * @param {(news: string) => void} say Tells the user what an action has done.
 */
export function roomActions(room, say) {
  let [claimAt, claimAborts] = [Infinity, false];
  let [lastStatus, lesson] = ["", ""];
  const primary = { class: "primary" };
  const name = nameField();
  const offers = offerButtons(room, say);
  const main = {
    sit: button(t("action.sit"), () => name.save().then(() => ask("join", { room })), primary),
    second: button(t("action.sit_as_guest"), sitAsGuest),
    next: button(t("action.next_lesson"), () => nextLesson(lesson), primary),
    again: link(t("action.another_match"), "#match-rated", "button primary"),
  };
  // Of these, only the first that applies is shown.
  const middle = {
    claim: button("", () => ask("claim", { room }), primary),
    decline: offers.decline,
    hint: button(t("action.hint"), async () => say(showAdvice(await ask("hint", { room })))),
    give: button(t("action.give_time", { time: showUnits(giftSeconds, "second").replace(" ", "\u00a0") }), () =>
      ask("give_time", { room }),
    ),
    standings: link(t("tournament.standings"), "./"),
  };
  const last = {
    resign: confirmButton(t("action.resign"), t("action.really_resign"), () => ask("resign", { room })),
    close: button(t("action.close_room"), () => closeRoom(room)),
    review: link(t("action.review"), "./"),
  };
  name.input.addEventListener("keydown", ({ key }) => key === "Enter" && !main.sit.hidden && main.sit.click());
  // Someone on the waiting list has no button left to press, so their name is saved as soon as they have typed it.
  name.input.addEventListener("change", () => main.sit.hidden && self.id && name.saveAndSay());
  const mainRow = h("div", { class: "main-actions" }, ...Object.values(main));
  const firstPlace = h("div");
  const places = [middle, last].map((each) => h("div", {}, ...Object.values(each)));
  const lesserRow = h("div", { class: "lesser-actions" }, firstPlace, ...places);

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
    const canClaim = playing && claimAt < Infinity;
    offers.show(snapshot);
    offers.agree.hidden ||= Boolean(canClaim);
    const offerPlace = playing ? firstPlace : mainRow;
    if (offers.agree.parentElement !== offerPlace) offerPlace.prepend(offers.agree);
    /** @type {Record<string, unknown>} */
    const applies = {
      sit: free && !seated,
      second: free && seated && !history.state?.opened,
      next: state.lesson && seated && state.result?.winner === seat,
      again: seated && !state.tournament && state.match && state.match.status !== "playing",
      claim: canClaim,
      decline: !offers.decline.hidden,
      hint: playing && opponent?.bot,
      give: playing && seated && state.clock && !state.match,
      standings: state.tournament && (!seated || state.match?.status !== "playing" || organises(state.tournament)),
      resign: playing && seated,
      close: free && isHost && seated && !state.table,
      review: finished && state.match?.status !== "playing",
    };
    const inMiddle = Object.keys(middle).find((key) => applies[key]);
    for (const [key, part] of Object.entries({ ...main, ...last })) part.hidden = !applies[key];
    for (const [key, part] of Object.entries(middle)) part.hidden = key !== inMiddle;
    name.show(!seated && (free || Boolean(state.table)));
    mainRow.classList.toggle("kept", seated && !waiting);
    middle.hint.disabled = state.turn !== seat;
    lesson = state.lesson ?? "";
    middle.standings.href = urlOf(`t/${state.tournament}`);
    last.review.href = urlOf(`g/${state.room}/${state.game}`);
    if (finished && lastStatus === "playing") [mainRow, lesserRow].forEach(ignoreTapsBriefly);
    lastStatus = state.status;
    tick();
  }

  function tick() {
    const wait = claimAt - performance.now();
    if (wait === Infinity) return;
    middle.claim.disabled = wait > 0;
    const action = claimAborts ? "abort" : "claim";
    setText(middle.claim, wait > 0 ? t(`action.${action}_in`, { time: showTime(wait) }) : t(`action.${action}`));
  }

  return { name, mainRow, lesserRow, firstPlace, notePresence, show, tick };
}
