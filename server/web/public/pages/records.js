// A player's games, and the leaderboard.

import { ask, self } from "../net/server.js";
import { button, entry, h, link, showPage } from "../widgets/dom.js";
import { linkName, plural, showMoment, showRating } from "../widgets/words.js";

const noGames = "Each game that you finish will be kept here.";

/**
 * An entry in the history. The last game of a finished match gets an entry for the whole match.
 * @param {GameSummary} summary
 * @param {Players} peopleShown
 */
function gameEntry(
  { room, game, seat, players, result, rated, match, tournament, lesson, finished_at_ms: finished },
  peopleShown,
) {
  const when = showMoment(finished);
  const opponent = linkName(players[1 - seat], peopleShown);
  const event = tournament && link("Tournament", `t/${tournament}`);
  if (!match) {
    const outcome = result.winner === null ? "Aborted" : result.winner === seat ? "Won" : "Lost";
    const next = rated ? link("Resume", `r/${room}`) : link("Replay", `g/${room}/${game}`);
    const note = rated ? " · the match goes on" : lesson ? " · a lesson, not counted" : "";
    return entry([`${outcome} against `, opponent], `${when}${note}`, event, next);
  }
  const outcome = match.winner === null ? "Drew" : match.winner === seat ? "Won" : "Lost";
  return entry(
    [`${outcome} a match ${match.score[seat]}–${match.score[1 - seat]} against `, opponent],
    `${when} · ${match.unrated ? "not rated" : `rating ${showRating(match.ratings[seat])}`}`,
    event,
    ...Array.from({ length: game }, (_, index) => link(`Game ${index + 1}`, `g/${room}/${index + 1}`)),
  );
}

/** @type {Page} */
export async function gamesPage(view, signal) {
  await ask("ping", {}); // Only after the `welcome` is it known whether the visitor has an identity.
  if (!self.id) return showPage(view, "Your games", h("p", {}, noGames));
  const { player, wins, losses } = await ask("profile", {});
  const list = h("ul", { class: "entries" });
  /** @type {string | null} */
  let after = null;
  /** @type {Set<string>} */
  const matchesShown = new Set();
  const load = async () => {
    const page = await ask("history", { after });
    const peopleShown = page.games.flatMap(({ players }) => players);
    for (const game of page.games) {
      if (!matchesShown.has(game.room)) list.append(gameEntry(game, peopleShown));
      if (game.match) matchesShown.add(game.room);
    }
    after = page.next;
    more.hidden = after === null;
  };
  // The history entry remembers the pages loaded and the scroll position, so that Back from a replay restores them.
  const { pages = 1, top = 0 } = history.state ?? {};
  const keep = (/** @type {object} */ changes) =>
    signal.aborted || history.replaceState({ ...history.state, ...changes }, "");
  const more = button("Older games", () => load().then(() => keep({ pages: (history.state?.pages ?? 1) + 1 })));
  list.addEventListener("click", () => keep({ top: scrollY }));
  for (let page = 0; page < pages && !more.hidden; page++) await load();
  const rating = player.matches
    ? ` Rating ${Math.round(player.rating)} (deviation ${Math.round(player.deviation)}).`
    : "";
  const record = list.hasChildNodes() ? `${wins} won, ${losses} lost.${rating}` : noGames;
  showPage(view, "Your games", h("p", {}, record), list, h("p", {}, more));
  if (top && !signal.aborted) scrollTo(0, top);
}

/** @type {Page} */
export async function leaderboardPage(view) {
  const { players } = await ask("leaderboard", {});
  const { matches_to_list: lacking = 0, opponents_to_list: opponents = 0 } = self.id ? await ask("profile", {}) : {};
  const heads = ["Rank", "Player", "Rating", "Matches"].map((title) => h("th", { scope: "col" }, title));
  const rows = players.map((player, index) => {
    const cells = [`${index + 1}`, linkName(player, players), `${Math.round(player.rating)}`, `${player.matches}`];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const table = rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
  const about =
    "A rating is listed after twelve rated matches, or sooner if it has settled. They must be against at least four different opponents. " +
    "A program can play this game perfectly, and we cannot tell when one does.";
  const needed =
    `You need at most ${plural(lacking, "more rated match", "more rated matches")} to be listed.` +
    (opponents ? ` You also need ${plural(opponents, "new opponent", "new opponents")}.` : "");
  showPage(
    view,
    "Leaderboard",
    h("p", {}, about),
    table || h("p", { class: "faint" }, "Nobody is listed yet."),
    lacking > 0 && h("p", {}, needed),
    h("p", {}, link("Play a rated match", "#match-rated")),
  );
}
