// Every way to play that the home page leaves out.

import { t } from "../language/text.js";
import { openRoom } from "../net/elsewhere.js";
import { ask } from "../net/server.js";
import { button, entry, fill, h, link, showPage } from "../widgets/dom.js";
import { showName } from "../widgets/names.js";
import { roomOptions } from "../widgets/options.js";
import { publicEntry, roomList } from "../widgets/room-lists.js";

/** @type {(control: HTMLElement, about: string) => HTMLElement} */
const choice = (control, about) => h("li", {}, control, h("span", { class: "faint" }, about));

async function programs() {
  const { players } = await ask("programs", {});
  const entries = players
    .slice(0, 10)
    .map((each) => entry([showName(each, players)], "", link(t("player.challenge"), `p/${each.id}`)));
  return entries.length > 0 ? [h("h2", {}, t("more.programs")), h("ul", { class: "entries" }, ...entries)] : [];
}

/** An empty leaderboard would only tell a newcomer that nobody is here. */
async function leaderboardLink() {
  const { players } = await ask("leaderboard", {});
  return players.length > 0 && h("p", {}, link(t("leaderboard.title"), "#leaderboard"));
}

/** @type {Page} */
export async function morePage(view, signal) {
  const options = roomOptions("table");
  const openTable = () =>
    openRoom(signal, "create", { ...options.read(true), play: false, standing: true, public: true });
  const finished = roomList(t("more.finished"), publicEntry, t("more.none_finished"));
  const showFinished = async () => {
    finished.show((await ask("list", { status: "finished" })).rooms);
    older.replaceWith(finished.element);
  };
  const older = button(t("more.finished"), showFinished, { class: "quiet" });
  const fromServer = h("div");
  showPage(
    view,
    t("more.title"),
    h(
      "ul",
      { class: "choices" },
      choice(link(t("more.quick"), "#match"), t("more.quick_about")),
      choice(link(t("more.rated"), "#match-rated"), t("more.rated_about")),
      choice(link(t("daily.title"), "daily"), t("more.daily_about")),
      choice(link(t("tournaments.title"), "#tournaments"), t("more.tournaments_about")),
    ),
    h("h2", {}, t("more.tables")),
    h("p", { class: "faint" }, t("more.table_about")),
    options.element,
    h("p", {}, button(t("more.table"), openTable)),
    fromServer,
  );
  fill(fromServer, await leaderboardLink(), ...(await programs()), older);
}
