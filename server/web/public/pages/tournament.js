// A tournament's page, for its entrants and its organiser. With `#wall` in the URL it is in large type, for a
// projector.

import { Refusal } from "../net/connection.js";
import { ask, askWithRetry, renameIfTyped, self, server } from "../net/server.js";
import { isAttended } from "../net/tournaments.js";
import { repeatEvery } from "../site.js";
import { button, confirmButton, downloadLink, fill, flexRow, h, link, setText, setTitle } from "../widgets/dom.js";
import { publicLink, qrCode, shareable, sshInvitation } from "../widgets/invitation.js";
import { smallBoards } from "../widgets/small-boards.js";
import { podium, showFormat, showStage, standingsTable } from "../widgets/standings.js";
import { showCode } from "../widgets/words.js";
import { deadEnd } from "./dead-end.js";

/**
 * The buttons for an entrant or the organiser. They are shown and hidden rather than rebuilt, so that an update does
 * not lose keyboard focus.
 * @param {string} tournament
 * @param {() => Promise<void>} reload
 */
function tournamentControls(tournament, reload) {
  const nameInput = h("input", { autocomplete: "nickname" });
  const place = h("p", { role: "status" });
  const enter = async () => {
    await renameIfTyped(nameInput);
    await ask("enter", { tournament }).finally(reload);
  };
  const parts = {
    name: h("label", {}, "Your name", nameInput),
    enter: button("Enter", enter, { class: "primary" }),
    pause: button("Pause", () => ask("withdraw", { tournament }).then(reload)),
    start: button("Start", () => ask("start", { tournament }), { class: "primary" }),
    stop: confirmButton("Stop", "Really end it?", () => ask("stop", { tournament })),
    wall: link("Show on the wall", `t/${tournament}#wall`),
    csv: downloadLink("CSV", `api/tournaments/${tournament}.csv`, `${tournament}.csv`),
    json: downloadLink("JSON", `api/tournaments/${tournament}`, `${tournament}.json`),
  };
  nameInput.addEventListener("keydown", ({ key }) => key === "Enter" && parts.enter.click());

  /**
   * @param {Standings} standings
   * @param {Placing | undefined} you
   * @param {boolean} onWall
   */
  function show({ status, organiser, total, ends_in_ms: ends }, you, onWall) {
    const over = status === "finished";
    const open = !over && ends !== 0 && !onWall;
    const organises = organiser === self.id;
    /** @type {Record<string, unknown>} */
    const visible = {
      name: open && !you && !organises,
      enter: open && (!you || you.withdrawn),
      pause: open && you && !you.withdrawn,
      start: organises && status === "waiting",
      stop: organises && open,
      wall: !onWall && (organises || !you),
      csv: over && !onWall,
      json: over && !onWall,
    };
    for (const [name, part] of Object.entries(parts)) part.hidden = !visible[name];
    nameInput.placeholder = self.name;
    parts.enter.textContent = you ? "Play on" : organises ? "Enter too" : "Enter";
    parts.enter.classList.toggle("primary", !organises);
    const next = you?.withdrawn ? " You are paused, and are not paired." : " You will be taken to each game from here.";
    setText(place, you && !onWall ? `You are number ${you.rank} of ${total}.${over ? "" : next}` : "");
  }

  return { element: h("div", { class: "entering" }, place, flexRow(...Object.values(parts))), show };
}

/** @type {Page} */
export async function tournamentPage(view, signal, tournament = "", wall) {
  const url = publicLink(`t/${tournament}`);
  const title = h("h1");
  const format = h("p", { class: "faint" });
  const stage = h("p", { class: "stage", role: "timer" });
  const [table, top] = [h("div"), h("div")];
  const invitation = h(
    "div",
    { class: "panel joining" },
    h("p", { class: "code" }, showCode(tournament)),
    qrCode(url),
    wall ? h("p", {}, url.replace(/^\w+:\/\//, "")) : shareable("Its link", url),
    !wall && sshInvitation(tournament),
  );
  const boards = smallBoards(signal);
  /** @type {Standings | undefined} */
  let latest;
  /** @type {Placing | undefined} */
  let you;
  /** @type {Placing[]} The rows that "More players" has loaded. Only the first page is updated live. */
  let further = [];
  /** @type {string | null} */
  let after = null;
  let [readAt, drawn] = [0, ""];
  const tick = () => latest && fill(stage, showStage(latest, performance.now() - readAt));

  const removal = (/** @type {Placing} */ { id }) =>
    id !== self.id &&
    confirmButton("Remove", "Really remove?", () => ask("remove_entrant", { tournament, player: id }), {
      class: "quiet",
    });
  const draw = () => {
    if (!latest) return;
    const { status, players, total, organiser } = latest;
    const rows = [...players, ...further.filter(({ id }) => !players.some((each) => each.id === id))];
    more.hidden = Boolean(wall) || rows.length >= total;
    if (you && !rows.some(({ id }) => id === self.id)) rows.push(you);
    controls.show(latest, you, Boolean(wall));
    boards.show([...new Set(players.flatMap(({ room }) => (room && room !== you?.room ? [room] : [])))]);
    invitation.hidden = status === "finished";
    tick();
    if (drawn === JSON.stringify([status, rows])) return;
    drawn = JSON.stringify([status, rows]);
    const running = status !== "finished";
    fill(top, !running && (players[0]?.points ?? 0) > 0 && podium(players));
    const action = organiser === self.id && running && !wall ? removal : undefined;
    if (rows.length > 0) fill(table, standingsTable(rows, running, action));
    else fill(table, h("p", { class: "faint" }, "Nobody has entered yet."));
  };
  /** @param {Standings} standings */
  const show = (standings) => {
    [latest, readAt] = [standings, performance.now()];
    you = standings.players.find(({ id }) => id === self.id) ?? standings.you ?? (standings.next ? you : undefined);
    fill(title, h("bdi", {}, standings.title));
    format.textContent = `${showFormat(standings)} · ${standings.total} entered`;
    setTitle(standings.title);
    draw();
  };
  const reload = async () => {
    const standings = await askWithRetry(signal, "follow", { tournament, play: !wall });
    if (signal.aborted) return;
    show(standings);
  };
  const controls = tournamentControls(tournament, reload);
  const more = button("More players", async () => {
    const page = await ask("standings", { tournament, after: after ?? latest?.next });
    [further, after] = [[...further, ...page.players], page.next];
    draw();
  });

  server.listen(signal, (event) => {
    if (event.type === "standings" && event.tournament === tournament && event.id === undefined) show(event);
    if (event.type === "connected" && event.again) reload().catch(() => undefined);
  });
  repeatEvery(signal, 250, tick);
  signal.addEventListener("abort", () => {
    if (!isAttended(tournament)) ask("follow", { tournament, on: false }).catch(() => undefined);
  });
  try {
    await reload();
  } catch (why) {
    if (!(why instanceof Refusal && why.code === "no_such_tournament")) throw why;
    const advice = "The code is mistyped. Correct it, or ask for its link.";
    return deadEnd(view, "No such tournament", advice, showCode(tournament));
  }
  const heading = h("header", {}, h("div", {}, title, format), stage);
  const body = h(
    "div",
    { class: "split" },
    h("div", {}, controls.element, !wall && top, table, h("p", {}, more)),
    h("aside", {}, Boolean(wall) && top, invitation, boards.element),
  );
  fill(view, h("section", { class: wall ? "tournament wall" : "tournament" }, heading, body));
}
