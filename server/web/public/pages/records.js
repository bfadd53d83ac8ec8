// A player's games, and the leaderboard.

import { ask } from "../net/connection.js";
import { button, entry, fill, h } from "../widgets/dom.js";
import { link } from "../site.js";
import { showName } from "../widgets/words.js";

/** @param {GameSummary} game */
function gameLine({ room, game, seat, players, result, rated, finished_at_ms: finished }) {
  const outcome = result.winner === null ? "Aborted" : result.winner === seat ? "Won" : "Lost";
  const when = new Date(finished).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return entry(
    [`${outcome} against `, showName(players[1 - seat])],
    `${when}${rated ? " · rated" : ""}`,
    link("Replay", `g/${room}/${game}`),
  );
}

/** @type {Page} */
export async function gamesPage(view) {
  const { player, wins, losses } = await ask("profile");
  const list = h("ul", { class: "entries" });
  /** @type {string | null} */
  let after = null;
  const load = async () => {
    const page = await ask("history", { after });
    list.append(...page.games.map(gameLine));
    after = page.next;
    more.hidden = after === null;
  };
  const more = button("Older games", load);
  await load();
  const rating = player.matches
    ? ` Rating ${Math.round(player.rating)} (deviation ${Math.round(player.deviation)}).`
    : "";
  const record = list.hasChildNodes()
    ? `${wins} won, ${losses} lost.${rating}`
    : "Each game that you finish will be kept here.";
  fill(view, h("section", { class: "narrow" }, h("h1", {}, "Your games"), h("p", {}, record), list, h("p", {}, more)));
}

/** @type {Page} */
export async function leaderboardPage(view) {
  const { players } = await ask("leaderboard");
  const heads = ["Rank", "Player", "Rating", "Matches"].map((title) => h("th", { scope: "col" }, title));
  const rows = players.map((player, index) => {
    const cells = [String(index + 1), showName(player), String(Math.round(player.rating)), String(player.matches)];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const table = rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
  const about =
    "A rating is listed once it has settled, after a dozen matches or so. A program can play this game perfectly, and we cannot tell when one does.";
  fill(
    view,
    h(
      "section",
      { class: "narrow" },
      h("h1", {}, "Leaderboard"),
      h("p", {}, about),
      table,
      h("p", {}, link("Play a rated match", "#match-rated")),
    ),
  );
}
