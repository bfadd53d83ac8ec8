// A tournament for a projector. It fills the screen, and turns its own pages when the rows do not fit.

import { joinDetails, t } from "../language/text.js";
import { ask, server } from "../net/server.js";
import { followStandings } from "../net/standings.js";
import { repeatEvery } from "../site.js";
import { downloadLink, fill, h, link, setText, setTitle } from "../widgets/dom.js";
import { publicLink, qrCode } from "../widgets/invitation.js";
import { showName } from "../widgets/names.js";
import { smallBoards } from "../widgets/small-boards.js";
import { activityNote, isScored, podium, standingsTable } from "../widgets/standings.js";
import { startAndStop } from "../widgets/start-and-stop.js";
import { showEntered, showFormat, showStage, showWait } from "../widgets/tournament-words.js";
import { showCode } from "../widgets/words.js";
import { findsTournament } from "./dead-end.js";

/** Everything on the wall is sized by the screen's height, so this many rows can be read at any resolution. */
const rowsThatFit = 16;
const mostRows = 200;
const pageShown = 8000;

/**
 * Until there are results, the names stand in columns.
 * @param {Standings} standings
 * @param {Placing[]} rows
 */
function roll({ players, status }, rows) {
  const items = rows.map((row) =>
    h("li", { class: "entrant" }, showName(row, players), " ", activityNote(row, status)),
  );
  return items.length > 0 ? h("ul", { class: "roll" }, ...items) : h("p", { class: "faint" }, t("wall.scan"));
}

/** @param {Standings} standings */
const ownNote = ({ you }) => you && !you.withdrawn && t("wall.entered_too");

/** The entrants, one page at a time. */
function pagedList() {
  const element = h("div", { class: "rows" });
  const caption = h("span");
  let [page, drawn] = [0, ""];

  /** @param {Standings} standings */
  function show(standings) {
    const { status, players, total } = standings;
    const isTable = isScored(players);
    const columns = isTable ? 1 : Math.min(2, Math.ceil(players.length / 10) || 1);
    const pages = Math.ceil(players.length / (isTable ? rowsThatFit : 2 * rowsThatFit)) || 1;
    const size = Math.ceil(players.length / pages);
    page %= pages;
    const rows = players.slice(page * size, (page + 1) * size);
    setText(
      caption,
      pages > 1 ? t("wall.page", { first: page * size + 1, last: page * size + rows.length, total }) : "",
    );
    if (drawn === JSON.stringify([status, page, players])) return;
    drawn = JSON.stringify([status, page, players]);
    element.style.setProperty("--columns", String(columns));
    element.style.setProperty("--lines", String(Math.max(4, Math.ceil(size / columns))));
    fill(element, isTable ? standingsTable(standings, rows) : roll(standings, rows));
  }
  return { element, caption, show, turn: () => page++ };
}

/** @type {Page} */
export async function wallPage(view, signal, tournament = "") {
  await ask("ping", {}); // The server's public URL is known only after its `welcome`.
  const url = publicLink(`t/${tournament}`);
  const [title, format, top] = [h("h1"), h("span"), h("div", { class: "top" })];
  const [stage, wait] = [h("p", { class: "stage", role: "timer" }), h("p", { class: "wait", role: "timer" })];
  const address = h("p", { class: "address" }, url.replace(/^\w+:\/\//, ""));
  address.style.setProperty("--letters", String(address.textContent?.length));
  const invitation = h(
    "div",
    { class: "joining" },
    qrCode(url),
    h("div", {}, h("p", { class: "code" }, showCode(tournament)), address),
  );
  const [list, boards, running] = [pagedList(), smallBoards(signal), startAndStop(tournament)];
  const csv = downloadLink("CSV", `api/tournaments/${tournament}.csv`, `${tournament}.csv`);
  const buttons = h("div", { class: "row" }, ...running.buttons, csv, link(t("wall.leave"), `t/${tournament}`));
  const wall = h(
    "section",
    { class: "wall" },
    h("header", {}, title, stage),
    wait,
    list.element,
    h("aside", {}, top, invitation, boards.element),
    h("footer", {}, h("p", { class: "faint" }, format), list.caption, buttons),
  );
  /** @type {LiveStandings | undefined} */
  let latest;
  /** @type {number | undefined} While the connection is lost, the clocks stand still at this time. */
  let lostAt;

  const tick = () => {
    if (!latest) return;
    wall.classList.toggle("offline", lostAt !== undefined);
    setText(stage, showStage(latest, lostAt));
    const progress = latest.status === "waiting" ? joinDetails(showEntered(latest), ownNote(latest)) : showWait(latest);
    setText(wait, lostAt === undefined ? progress : t("wall.offline"));
  };
  const live = followStandings(signal, tournament, { rows: mostRows }, (standings) => {
    const { status, players, you } = standings;
    if (standings.readAt > (lostAt ?? Infinity)) lostAt = undefined;
    latest = standings;
    wall.classList.toggle("scored", isScored(players));
    title.style.setProperty("--letters", String(standings.title.length));
    fill(title, h("bdi", {}, standings.title));
    setTitle(standings.title);
    setText(format, showFormat(standings));
    fill(top, status === "finished" && podium(players));
    [invitation.hidden, csv.hidden] = [status === "finished", status === "waiting"];
    running.show(standings);
    boards.show(players.filter(({ room }) => room !== you?.room));
    list.show(standings);
    tick();
  });
  server.listen(signal, ({ type }) => type === "offline" && void (lostAt ??= performance.now()));
  repeatEvery(signal, 250, tick);
  repeatEvery(signal, pageShown, () => {
    list.turn();
    if (latest) list.show(latest);
  });
  if (!(await findsTournament(view, tournament, live.reload())) || signal.aborted) return;
  document.documentElement.classList.add("on-wall");
  signal.addEventListener("abort", () => document.documentElement.classList.remove("on-wall"));
  fill(view, wall);
}
