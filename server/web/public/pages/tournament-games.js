// A tournament's finished games: all of them, or one entrant's. On an entrant's page the organiser has the tools for
// that entrant.

import { ask, self } from "../net/server.js";
import { followStandings } from "../net/standings.js";
import { go, urlOf } from "../site.js";
import {
  button,
  confirmButton,
  downloadLink,
  entry,
  fill,
  flexRow,
  form,
  h,
  link,
  notify,
  setText,
  setTitle,
  showPage,
} from "../widgets/dom.js";
import { showActivity } from "../widgets/tournament-words.js";
import { joinDetails, nameAmong, plural, showName, versus } from "../widgets/words.js";
import { findsTournament } from "./dead-end.js";

/**
 * @param {ListedGame} listed
 * @param {string | undefined} player If given, only their mistakes are shown.
 */
function gameEntry({ room, game, round, rules, players, result: { winner }, moves = [], ...listed }, player) {
  const { mistakes, match_points: points } = listed;
  const moverOf = (/** @type {number} */ ply) => players[moves[ply]?.seat ?? 0];
  const own = (mistakes ?? []).filter((ply) => !player || moverOf(ply)?.id === player);
  const title =
    winner === null
      ? [...versus(players), points ? `, not played out (match ${points.join("–")})` : ", aborted"]
      : [showName(players[winner], players), " beat ", showName(players[1 - winner], players)];
  const count = mistakes ? plural(own.length, "mistake", "mistakes") : "the match goes on";
  const links = own.slice(0, 8).map((ply) => {
    const whose = player ? "" : ` (${nameAmong(moverOf(ply), players)})`;
    return link(`Move ${ply + 1}${whose}`, `g/${room}/${game}#${ply + 1}`, "");
  });
  const item = entry(
    title,
    joinDetails(round && `Round ${round}`, `game ${game}`, rules.rows.join("-"), count),
    mistakes && link("Replay", `g/${room}/${game}`),
  );
  if (links.length > 0) item.firstElementChild?.append(h("span", { class: "mistake-links" }, ...links));
  return item;
}

/**
 * @param {string} tournament
 * @param {string | undefined} player
 */
function gameList(tournament, player) {
  const list = h("ul", { class: "entries" });
  /** @type {string | null | undefined} */
  let after;
  /** @param {boolean} afresh */
  async function load(afresh) {
    const page = await ask("tournament_games", { tournament, player, after: afresh ? null : after });
    if (afresh) fill(list, page.games.length === 0 && h("li", { class: "faint" }, "No game has finished yet."));
    list.append(...page.games.map((game) => gameEntry(game, player)));
    [after, more.hidden] = [page.next, !page.next];
  }
  const more = button("Older games", () => load(false), { hidden: true });
  return { element: h("div", {}, list, h("p", {}, more)), load };
}

/**
 * @param {string} tournament
 * @param {string} player
 */
function organiserTools(tournament, player) {
  let room = "";
  const nameInput = h("input", { maxlength: 32, autocomplete: "off" });
  const rename = form("Their name in this tournament", nameInput, "Rename", async (name) => {
    await ask("rename_entrant", { tournament, player, name: name || null });
    notify(name ? "They are renamed." : "They have their own name again.");
  });
  /** @param {string | null} loser */
  const endMatch = (loser) =>
    ask("end_pairing", { tournament, room, loser }).then(() => notify("Their match is ended."));
  const ending = h(
    "div",
    {},
    h(
      "p",
      {},
      "They are playing now. If you end the match, only its finished games count. If they forfeit it, their opponent wins the unfinished games.",
    ),
    flexRow(
      confirmButton("End the match", "Really end it?", () => endMatch(null)),
      confirmButton("They forfeit", "Really forfeit?", () => endMatch(player)),
    ),
  );
  const remove = confirmButton("Remove", "Really remove?", async () => {
    await ask("remove_entrant", { tournament, player });
    go(`t/${tournament}`, true);
    notify("They are removed, and cannot enter again.");
  });
  const element = h("div", { class: "stack panel" }, rename, ending, flexRow(remove));

  /**
   * @param {Standings} standings
   * @param {Placing | undefined} row
   */
  function show({ organiser, status }, row) {
    room = row?.room ?? "";
    nameInput.placeholder = row?.name ?? "";
    [element.hidden, ending.hidden] = [organiser !== self.id || !row, !room];
    remove.hidden = status === "finished" || player === self.id;
  }
  return { element, show };
}

/** @type {Page} */
export async function tournamentGamesPage(view, signal, tournament = "", player) {
  const [title, facts] = [h("span"), h("p")];
  const games = gameList(tournament, player);
  const tools = player ? organiserTools(tournament, player) : undefined;
  const watch = link("Watch their game", "./");
  let progress = "";

  const wish = { rows: 1 };
  const live = followStandings(signal, tournament, wish, (standings) => {
    const { players, status, total } = standings;
    const row = players.find(({ id }) => id === player);
    const isSought = player && !row && players.length < total;
    // The entrant may be on a later page of the standings.
    if (isSought && wish.rows <= players.length) queueMicrotask(() => void live.showMore(4 * players.length));
    fill(title, row ? showName(row, players) : h("bdi", {}, standings.title));
    setTitle(row?.name ?? standings.title);
    const figures =
      row &&
      joinDetails(
        plural(row.points, "point", "points"),
        plural(row.mistakes ?? 0, "mistake", "mistakes"),
        showActivity(row, status),
      );
    setText(facts, figures || (player && !isSought ? "That player is not in the standings." : ""));
    tools?.show(standings, row);
    [watch.hidden, watch.href] = [!row?.room, urlOf(`r/${row?.room}`)];
    const before = progress;
    progress = `${status} ${row?.played} ${row?.name}`;
    if (progress !== before) games.load(true).catch(() => undefined);
  });
  if (!(await findsTournament(view, tournament, live.reload()))) return;
  const exported =
    !player && downloadLink("Export them as CSV", `api/tournaments/${tournament}/games.csv`, `${tournament}-games.csv`);
  const links = flexRow(link("Standings", `t/${tournament}`), watch, exported);
  showPage(view, title, facts, links, tools?.element, h("h2", {}, "Games, newest first"), games.element);
}
