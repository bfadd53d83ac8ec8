// What has been going on at a standing table: the side games under way, the recent results, and who has beaten the bot.

import { showAge } from "../language/formats.js";
import { joinDetails, phrase, t } from "../language/text.js";
import { ask } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { entry, fill, h, link, setText } from "./dom.js";
import { roomList } from "./room-lists.js";

/** @typedef {Messages["table"]} Activity */

/** In milliseconds: how often the lists are fetched, and how often at most while results keep coming. */
const [usualInterval, shortestInterval] = [5000, 2000];

/**
 * @param {string} room
 * @param {AbortSignal} signal
 * @param {import("./names.js").DrawName} drawName
 */
export function tableActivity(room, signal, drawName) {
  /** @type {(game: RoomSummary, peopleShown: (Named | null)[]) => HTMLElement} */
  const sideGameEntry = ({ room: code, players, rows = [] }, peopleShown) =>
    entry([drawName(players[0], peopleShown)], rows.join("-"), link(t("action.watch"), `r/${code}`));

  /** @type {(game: Activity["results"][number], peopleShown: (Named | null)[]) => HTMLElement} */
  function resultEntry({ room: code, game, players, result, assisted, finished_at_ms: finished }, peopleShown) {
    const outcome = result.winner === null ? "table.aborted" : result.winner === 0 ? "table.won" : "table.lost";
    const details = joinDetails(showAge(finished), assisted && t("table.with_help"));
    return entry(
      phrase(outcome, { name: drawName(players[0], peopleShown) }),
      details,
      link(t("action.replay"), `g/${code}/${game}`),
    );
  }

  const underWay = roomList(t("table.also_playing"), sideGameEntry);
  const more = h("p", { class: "faint" });
  const results = roomList(t("table.results"), resultEntry);
  const winners = h("p", { class: "winners compact" });
  const roll = h("section", { hidden: true }, h("h2", {}, t("table.winners")), winners);
  underWay.element.append(more);
  const element = h("div", { hidden: true }, underWay.element, roll, results.element);
  let [fetchedAt, dueAt, shownWinners, version] = [-Infinity, 0, "", ""];

  /** @param {Activity} activity */
  function draw(activity) {
    underWay.show(activity.side_games);
    const hidden = activity.playing - activity.side_games.length;
    setText(more, hidden > 0 ? t("table.more", { count: hidden }) : "");
    results.show(activity.results);
    roll.hidden = false;
    if (shownWinners === JSON.stringify(activity.winners)) return;
    shownWinners = JSON.stringify(activity.winners);
    const names = activity.winners.map((winner) =>
      h("span", {}, drawName(winner, activity.winners), winner.wins > 1 && h("small", {}, ` ×${winner.wins}`)),
    );
    fill(winners, ...(names.length > 0 ? names : [t("table.no_winner")]));
  }

  function fetchIfDue() {
    if (element.hidden || document.hidden || performance.now() < dueAt) return;
    [fetchedAt, dueAt] = [performance.now(), Infinity];
    ask("table", { room })
      .then(draw, () => undefined)
      .finally(() => (dueAt = Math.min(dueAt, fetchedAt + usualInterval)));
  }

  /** @param {RoomSnapshot} snapshot */
  function show({ state, seat }) {
    element.hidden = !state.standing || (seat !== null && state.status === "playing");
    const latest = `${state.table?.games} ${state.status}`;
    if (latest !== version) [version, dueAt] = [latest, fetchedAt + shortestInterval];
    fetchIfDue();
  }

  repeatEvery(signal, 500, fetchIfDue);
  return { element, show };
}
