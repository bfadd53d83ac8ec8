// A tournament's finished games: all of them, or one entrant's. On an entrant's page the organiser has the tools for
// that entrant.

import { joinDetails, phrase, t } from "../language/text.js";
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
import { nameAmong, showName, versus } from "../widgets/names.js";
import { activityOf, showPoints } from "../widgets/tournament-words.js";
import { findsTournament } from "./dead-end.js";

/** @param {number} count */
const showMistakes = (count) => t("results.mistakes", { count });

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
      ? versus(players)
      : phrase("results.beat", {
          winner: showName(players[winner], players),
          loser: showName(players[1 - winner], players),
        });
  const unfinished = points ? t("results.not_played_out", { score: points.join("–") }) : t("results.aborted");
  const links = own.slice(0, 8).map((ply) => {
    const values = { number: ply + 1, name: nameAmong(moverOf(ply), players) };
    return link(t(player ? "move.number" : "move.number_by", values), `g/${room}/${game}#${ply + 1}`, "");
  });
  const details = joinDetails(
    winner === null && unfinished,
    round && t("results.round", { number: round }),
    t("room.game", { number: game }),
    rules.rows.join("-"),
    mistakes ? showMistakes(own.length) : t("games.match_goes_on"),
  );
  const item = entry(title, details, mistakes && link(t("action.replay"), `g/${room}/${game}`));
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
    if (afresh) fill(list, page.games.length === 0 && h("li", { class: "faint" }, t("results.none")));
    list.append(...page.games.map((game) => gameEntry(game, player)));
    [after, more.hidden] = [page.next, !page.next];
  }
  const more = button(t("games.older"), () => load(false), { hidden: true });
  return { element: h("div", {}, list, h("p", {}, more)), load };
}

/**
 * @param {string} tournament
 * @param {string} player
 */
function organiserTools(tournament, player) {
  let room = "";
  const nameInput = h("input", { maxlength: 32, autocomplete: "off" });
  const rename = form(t("entrant.name"), nameInput, t("entrant.rename"), async (name) => {
    await ask("rename_entrant", { tournament, player, name: name || null });
    notify(name ? t("entrant.renamed") : t("entrant.name_restored"));
  });
  /** @param {string | null} loser */
  const endMatch = (loser) =>
    ask("end_pairing", { tournament, room, loser }).then(() => notify(t("entrant.match_ended")));
  const ending = h(
    "div",
    {},
    h("p", {}, t("entrant.playing")),
    flexRow(
      confirmButton(t("entrant.end_match"), t("tournament.really_end"), () => endMatch(null)),
      confirmButton(t("entrant.forfeit"), t("entrant.really_forfeit"), () => endMatch(player)),
    ),
  );
  const remove = confirmButton(t("entrant.remove"), t("entrant.really_remove"), async () => {
    await ask("remove_entrant", { tournament, player });
    go(`t/${tournament}`, true);
    notify(t("entrant.removed"));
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
  const watch = link(t("entrant.watch"), "./");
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
    const activity = row && activityOf(row, status);
    const figures =
      row &&
      joinDetails(showPoints(row.points), showMistakes(row.mistakes ?? 0), activity && t(`activity.${activity}`));
    setText(facts, figures || (player && !isSought ? t("entrant.unknown") : ""));
    tools?.show(standings, row);
    [watch.hidden, watch.href] = [!row?.room, urlOf(`r/${row?.room}`)];
    const before = progress;
    progress = `${status} ${row?.played} ${row?.name}`;
    if (progress !== before) games.load(true).catch(() => undefined);
  });
  if (!(await findsTournament(view, tournament, live.reload()))) return;
  const exported =
    !player && downloadLink(t("results.export"), `api/tournaments/${tournament}/games.csv`, `${tournament}-games.csv`);
  const links = flexRow(link(t("tournament.standings"), `t/${tournament}`), watch, exported);
  showPage(view, title, facts, links, tools?.element, h("h2", {}, t("results.title")), games.element);
}
