// A tournament's page, for its entrants and its organiser.

import { isolate, joinDetails, sentences, t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { followStandings } from "../net/standings.js";
import { repeatEvery, urlOf } from "../site.js";
import { button, downloadLink, fill, flexRow, h, link, notify, setText, setTitle } from "../widgets/dom.js";
import { publicLink, qrCode, shareable, sshInvitation } from "../widgets/invitation.js";
import { nameField } from "../widgets/name-field.js";
import { smallBoards } from "../widgets/small-boards.js";
import { isScored, podium, standingsTable } from "../widgets/standings.js";
import { startAndStop } from "../widgets/start-and-stop.js";
import { tournamentForm } from "../widgets/tournament-form.js";
import { showEntered, showFormat, showStage, showWait } from "../widgets/tournament-words.js";
import { showCode } from "../widgets/words.js";
import { findsTournament } from "./dead-end.js";

const rowsAPage = 50;

/** @param {Standings} standings */
function showOwnPart({ you, removed, status, total, matches, system, players, title }) {
  if (removed) return t("refusal.removed_from_tournament");
  if (!you) return "";
  const shared = you.shared_rank;
  // Until somebody has a result, the order of the entrants means nothing.
  const place = isScored(players) && t(shared ? "own.place_tied" : "own.place", { place: shared || you.rank, total });
  if (status === "waiting" && !you.withdrawn)
    return sentences(t("inbox.entered", { title: isolate(title) }), t("own.keep_open"));
  if (status === "finished" || you.room) return sentences(place);
  if (you.pause === "idle") return t("own.idle");
  if (you.withdrawn) return t("own.paused");
  if (you.has_bye && matches) return sentences(place, t("own.bye"));
  return sentences(place, t(system === "arena" ? "own.next_in_arena" : "own.next_in_swiss"));
}

/**
 * The buttons for an entrant or the organiser. They are shown and hidden rather than rebuilt, so that an update does
 * not lose keyboard focus.
 * @param {string} tournament
 * @param {() => Promise<void>} reload
 */
function tournamentControls(tournament, reload) {
  const name = nameField();
  const ownPart = h("p", { role: "status" });
  const enter = async () => {
    await name.save();
    await ask("enter", { tournament }).finally(reload);
  };
  const running = startAndStop(tournament);
  const parts = {
    enter: button("", enter, { class: "primary" }),
    pause: button(t("tournament.pause"), () => ask("withdraw", { tournament }).then(reload)),
    resume: link(t("tournament.to_game"), "./", "button primary"),
    wall: link(t("tournament.wall"), `t/${tournament}#wall`),
    games: link(t("tournament.all_games"), `t/${tournament}#games`),
    csv: downloadLink("CSV", `api/tournaments/${tournament}.csv`, `${tournament}.csv`),
    json: downloadLink("JSON", `api/tournaments/${tournament}`, `${tournament}.json`),
  };
  name.input.addEventListener("keydown", ({ key }) => key === "Enter" && parts.enter.click());

  /** @param {Standings} standings */
  function show(standings) {
    const { status, organiser, you, removed, ends_in_ms: ends } = standings;
    const over = status === "finished";
    const open = !over && ends !== 0 && !removed;
    const organises = organiser === self.id;
    /** @type {Record<string, unknown>} */
    const visible = {
      enter: open && (!you || you.withdrawn),
      pause: open && you && !you.withdrawn,
      resume: you?.room,
      wall: organises || !you,
      games: status !== "waiting",
      csv: over || (organises && status === "running"),
      json: over,
    };
    for (const [key, part] of Object.entries(parts)) part.hidden = !visible[key];
    running.show(standings);
    name.show(open && !you && !organises);
    parts.resume.href = urlOf(`r/${you?.room}`);
    parts.enter.textContent = t(you ? "tournament.play_on" : organises ? "tournament.enter_too" : "tournament.enter");
    parts.enter.classList.toggle("primary", !organises);
    setText(ownPart, showOwnPart(standings));
  }

  const buttons = flexRow(...running.buttons, name.element, ...Object.values(parts));
  return { element: h("div", { class: "entering" }, ownPart, buttons), show };
}

/**
 * The organiser's form, which is filled in afresh each time that it is opened.
 * @param {string} tournament
 */
function editor(tournament) {
  /** @type {Standings | undefined} */
  let latest;
  const body = h("div");
  const summary = h("summary");
  const element = h("details", {}, summary, body);
  /** @type {(terms: import("../widgets/tournament-form.js").Terms, unscheduled: boolean) => Promise<void>} */
  const save = async (terms, unscheduled) => {
    await ask("edit_tournament", { tournament, ...terms, unscheduled });
    element.open = false;
    notify(t("tournament.saved"));
  };
  const refill = () => fill(body, element.open && tournamentForm(t("action.save"), save, latest));
  element.addEventListener("toggle", refill);

  /** @param {Standings} standings */
  function show(standings) {
    const hasStarted = latest?.status === "waiting" && standings.status !== "waiting";
    latest = standings;
    element.hidden = standings.organiser !== self.id;
    setText(summary, standings.status === "waiting" ? t("tournament.change_terms") : t("tournament.change_title"));
    if (hasStarted) refill();
  }
  return { element, show };
}

/** @type {Page} */
export async function tournamentPage(view, signal, tournament = "") {
  await ask("ping", {}); // The server's public URL is known only after its `welcome`.
  const url = publicLink(`t/${tournament}`);
  const [title, format, wait] = [h("h1"), h("p", { class: "faint" }), h("p", { class: "wait", role: "timer" })];
  const stage = h("p", { class: "stage", role: "timer" });
  const [top, key] = [h("div"), h("p", { class: "faint key" })];
  const table = h("div", { class: "table-area", tabindex: 0, role: "region", "aria-label": t("tournament.standings") });
  const code = h("p", { class: "code" }, showCode(tournament));
  const invitation = h(
    "div",
    { class: "panel joining" },
    code,
    qrCode(url),
    shareable(t("tournament.link"), url),
    sshInvitation(tournament),
  );
  const boards = smallBoards(signal);
  const editing = editor(tournament);
  /** @type {LiveStandings | undefined} */
  let latest;
  let drawn = "";

  const tick = () => {
    if (!latest) return;
    setText(stage, showStage(latest));
    setText(wait, showWait(latest));
  };
  /** @type {(name: HTMLElement, row: Placing) => HTMLElement} */
  const linkToGames = (name, { id }) => (id === "anonymous" ? name : fill(link("", `t/${tournament}#${id}`, ""), name));

  /** @param {LiveStandings} standings */
  function drawTable(standings) {
    const { status, players, you, organiser } = standings;
    const rows = you && !players.includes(you) ? [...players, you] : players;
    if (drawn === JSON.stringify([status, rows])) return;
    drawn = JSON.stringify([status, rows]);
    const focused = table.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    fill(top, status === "finished" && podium(players));
    fill(
      table,
      rows.length > 0 ? standingsTable(standings, rows, linkToGames) : h("p", { class: "faint" }, t("standings.empty")),
    );
    [...table.querySelectorAll("a")]
      .find((each) => each.getAttribute("href") === focused)
      ?.focus({ preventScroll: true });
    const tip = organiser === self.id ? t("standings.organiser_tip") : "";
    setText(key, rows.length > 0 ? sentences(tip, status !== "waiting" && t("standings.key")) : "");
  }

  const live = followStandings(signal, tournament, { rows: rowsAPage }, (standings) => {
    const { status, players, total, you } = (latest = standings);
    fill(title, h("bdi", {}, standings.title));
    setTitle(standings.title);
    setText(format, joinDetails(showFormat(standings), showEntered(standings)));
    controls.show(standings);
    editing.show(standings);
    boards.show(standings.players.filter(({ room }) => room !== you?.room));
    [invitation.hidden, more.hidden] = [status === "finished", players.length >= total];
    tick();
    drawTable(standings);
  });
  const controls = tournamentControls(tournament, live.reload);
  const more = button(t("standings.more"), () => live.showMore(rowsAPage));
  repeatEvery(signal, 250, tick);

  if (!(await findsTournament(view, tournament, live.reload()))) return;
  if (latest?.organiser === self.id) void live.showMore(3 * rowsAPage);
  const heading = h("header", {}, h("div", {}, title, format), stage);
  const middle = h("div", {}, controls.element, editing.element, wait, top, table, h("p", {}, more), key);
  const body = h("div", { class: "split" }, middle, h("aside", {}, invitation, boards.element));
  fill(view, h("section", { class: "tournament" }, heading, body));
}
