// A player's games, and the leaderboard.

import { showMoment } from "../language/formats.js";
import { joinDetails, phrase, sentences, t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { button, entry, h, link, showPage } from "../widgets/dom.js";
import { linkName } from "../widgets/names.js";
import { showRating } from "../widgets/words.js";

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
  const name = linkName(players[1 - seat], peopleShown);
  const event = tournament && link(t("tournament.title"), `t/${tournament}`);
  if (!match) {
    const outcome = result.winner === null ? "aborted" : result.winner === seat ? "won" : "lost";
    const next = rated ? link(t("action.resume"), `r/${room}`) : link(t("action.replay"), `g/${room}/${game}`);
    const note = rated ? t("games.match_goes_on") : lesson && t("games.lesson");
    return entry(phrase(`games.${outcome}`, { name }), joinDetails(when, note), event, next);
  }
  const outcome = match.winner === null ? "drawn" : match.winner === seat ? "won" : "lost";
  const rating = match.unrated
    ? t("games.not_rated")
    : t("games.rating_change", { change: showRating(match.ratings[seat]) });
  return entry(
    phrase(`games.match_${outcome}`, { name, score: `${match.score[seat]}–${match.score[1 - seat]}` }),
    joinDetails(when, rating),
    event,
    ...Array.from({ length: game }, (_, index) =>
      link(t("room.game", { number: index + 1 }), `g/${room}/${index + 1}`),
    ),
  );
}

/** @type {Page} */
export async function gamesPage(view, signal) {
  await ask("ping", {}); // Only after the `welcome` is it known whether the visitor has an identity.
  if (!self.id) return showPage(view, t("games.title"), h("p", {}, t("games.none")));
  const { player, wins, losses } = await ask("profile", {});
  const list = h("ul", { class: "entries wordy" });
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
  const more = button(t("games.older"), () => load().then(() => keep({ pages: (history.state?.pages ?? 1) + 1 })));
  list.addEventListener("click", () => keep({ top: scrollY }));
  for (let page = 0; page < pages && !more.hidden; page++) await load();
  const rating =
    player.matches > 0 &&
    t("games.rating", { rating: Math.round(player.rating), deviation: Math.round(player.deviation) });
  const record = list.hasChildNodes() ? sentences(t("games.record", { wins, losses }), rating) : t("games.none");
  const ranks = rating && h("p", {}, link(t("leaderboard.title"), "#leaderboard"));
  showPage(view, t("games.title"), h("p", {}, record), ranks, list, h("p", {}, more));
  if (top && !signal.aborted) scrollTo(0, top);
}

/** @type {Page} */
export async function leaderboardPage(view) {
  const { players } = await ask("leaderboard", {});
  const { matches_to_list: lacking = 0, opponents_to_list: opponents = 0 } = self.id ? await ask("profile", {}) : {};
  const titles = [t("leaderboard.rank"), t("player.title"), t("leaderboard.rating"), t("leaderboard.matches")];
  const heads = titles.map((title) => h("th", { scope: "col" }, title));
  const rows = players.map((player, index) => {
    const cells = [`${index + 1}`, linkName(player, players), `${Math.round(player.rating)}`, `${player.matches}`];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const table = rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
  const about = t("leaderboard.about");
  const needed = sentences(
    t("leaderboard.matches_needed", { count: lacking }),
    opponents && t("leaderboard.opponents_needed", { count: opponents }),
  );
  showPage(
    view,
    t("leaderboard.title"),
    h("p", {}, about),
    table || h("p", { class: "faint" }, t("leaderboard.empty")),
    lacking > 0 && h("p", {}, needed),
    h("p", {}, link(t("leaderboard.play"), "#match-rated")),
  );
}
