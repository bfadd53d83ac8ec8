// What has been going on at a standing table: the side games under way, the recent results, and who has beaten the bot.

import { ask, self } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { confirmButton, entry, fill, h, link, setText } from "./dom.js";
import { roomList } from "./room-lists.js";
import { joinDetails, linkName, showAge, showName } from "./words.js";

/** @typedef {Messages["table"]} Activity */

/** In milliseconds: how often the lists are fetched, and how often at most while results keep coming. */
const [usualInterval, shortestInterval] = [5000, 2000];

/**
 * @param {string} room
 * @param {AbortSignal} signal
 */
export function tableActivity(room, signal) {
  let isHost = false;

  /** For the host, since those who play only on the side are not among the people at the table. */
  const removeButton = (/** @type {Named | null | undefined} */ player) =>
    isHost &&
    player?.id &&
    player.id !== self.id &&
    confirmButton("Remove", "Really remove?", () =>
      ask("remove", { room, player: player.id ?? "" }).then(() => (dueAt = 0)),
    );

  /** @type {(game: RoomSummary, peopleShown: (Named | null)[]) => HTMLElement} */
  const sideGameEntry = ({ room: code, players, rows = [] }, peopleShown) =>
    entry([showName(players[0], peopleShown)], rows.join("-"), removeButton(players[0]), link("Watch", `r/${code}`));

  /** @type {(game: Activity["results"][number], peopleShown: (Named | null)[]) => HTMLElement} */
  function resultEntry({ room: code, game, players, result, assisted, finished_at_ms: finished }, peopleShown) {
    const outcome = result.winner === null ? ": aborted" : result.winner === 0 ? " won" : " lost";
    const details = joinDetails(showAge(finished), assisted && "with help, so not counted");
    const replay = link("Replay", `g/${code}/${game}`);
    return entry([showName(players[0], peopleShown), outcome], details, removeButton(players[0]), replay);
  }

  const underWay = roomList("Also playing now", sideGameEntry);
  const more = h("p", { class: "faint" });
  const results = roomList("Recent results", resultEntry);
  const winners = h("p", { class: "winners compact" });
  const roll = h("section", { hidden: true }, h("h2", {}, "They have beaten the bot"), winners);
  underWay.element.append(more);
  const element = h("div", { hidden: true }, underWay.element, roll, results.element);
  let [fetchedAt, dueAt, shownWinners, version] = [-Infinity, 0, "", ""];

  /** @param {Activity} activity */
  function draw(activity) {
    underWay.show(activity.side_games);
    const hidden = activity.playing - activity.side_games.length;
    setText(more, hidden > 0 ? `And ${hidden} more.` : "");
    results.show(activity.results);
    roll.hidden = false;
    if (shownWinners === JSON.stringify(activity.winners)) return;
    shownWinners = JSON.stringify(activity.winners);
    const names = activity.winners.map((winner) =>
      h(
        "span",
        {},
        linkName(winner, activity.winners),
        winner.wins > 1 && h("small", {}, ` ×${winner.wins}`),
        " ",
        removeButton(winner),
      ),
    );
    fill(winners, ...(names.length > 0 ? names : ["Nobody yet. You could be the first."]));
  }

  function fetchIfDue() {
    if (element.hidden || document.hidden || performance.now() < dueAt) return;
    [fetchedAt, dueAt] = [performance.now(), Infinity];
    ask("table", { room })
      .then(draw, () => undefined)
      .finally(() => (dueAt = Math.min(dueAt, fetchedAt + usualInterval)));
  }

  /** @param {RoomSnapshot} snapshot */
  function show({ state, seat, isHost: hosts }) {
    isHost = hosts;
    element.hidden = !state.standing || (seat !== null && state.status === "playing");
    const latest = `${state.table?.games} ${state.status}`;
    if (latest !== version) [version, dueAt] = [latest, fetchedAt + shortestInterval];
    fetchIfDue();
  }

  repeatEvery(signal, 500, fetchIfDue);
  return { element, show };
}
