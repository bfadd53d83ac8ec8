// Tournaments, in both clients and through the death of servers.

import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { checkAccessibility, control, launch, phone, press, pressMore, shows, visit } from "../support/browser.js";
import { startCluster } from "../support/engines.js";
import { autoplay } from "../support/entrants.js";
import { repository, until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const standingsAt = async (server, code) => (await server.get(`/api/tournaments/${code}`)).json();

test("a Swiss goes on through the death of each node that owns it, and counts every result once", async (t) => {
  const { nodes, postgres } = await startCluster(t);
  const organiser = await nodes[0].guest("Teacher");
  const { tournament } = await organiser.must("open_tournament", {
    title: "T",
    system: "swiss",
    rounds: 3,
    break_ms: 0,
  });
  let over = false;
  t.after(() => (over = true));
  const attend = async (name, at) => {
    const { token } = (await nodes[at % 3].guest(name)).welcome;
    const visitNode = async (node) => {
      const peer = autoplay(await (await node.connect()).hello({ token }), 30);
      await peer.must("enter", { tournament });
      return peer;
    };
    const comeBack = () =>
      over ||
      visitNode(nodes[at++ % 3]).then(
        (peer) => peer.socket.once("close", comeBack),
        () => setTimeout(comeBack, 50),
      );
    (await visitNode(nodes[at % 3])).socket.once("close", comeBack);
  };
  await Promise.all(["=1+1", "Zoë", "C", "D", "E", "F", "G"].map(attend));
  await organiser.must("start", { tournament });
  const count = async (where) => Number(await postgres.sql(`SELECT count(*) FROM pairings WHERE ${where}`));
  for (const round of [1, 2]) {
    await until(async () => (await count(`round = ${round}`)) > 0);
    const epoch = (node) => Number([...node.process.stderr.matchAll(/as node (\d+)/g)].at(-1)[1]);
    await nodes.reduce((one, another) => (epoch(one) < epoch(another) ? one : another)).restart("SIGKILL");
  }
  await until(async () => (await count("round = 3")) > 0);
  const { players } = await until(async () => {
    const standings = await standingsAt(nodes[0], tournament);
    return standings.status === "finished" && standings;
  });
  over = true;
  assert.deepEqual(
    players.map(({ played, byes }) => played + byes),
    Array(7).fill(3),
  );
  assert.equal(
    players.reduce((sum, { points }) => sum + points, 0),
    3 * 8,
  );
  const csv = Buffer.from(await (await nodes[1].get(`/api/tournaments/${tournament}.csv`)).arrayBuffer()).toString();
  assert.ok(csv.startsWith("\uFEFFrank,") && csv.includes(`"'=1+1"`) && csv.includes('"Zoë"'));
});

test("terminals: an organiser, an entrant by a bare code, and a program", async (t) => {
  const server = await Server.start(t);
  const teacher = terminal(t, server, [
    "--name",
    "Teacher",
    "tournament",
    "open",
    "--swiss",
    "1",
    "--title",
    "Class",
    "--programs",
  ]);
  const [, code] = await teacher.shows(/Tournament code: (\S+)/);
  const ada = terminal(t, server, ["--name", "Ada", "join", code]);
  await ada.shows(/You will be taken to each game/);
  const engine = server.client([
    "engine",
    "--tournament",
    code,
    "--",
    "python3",
    join(repository, "examples/engine.py"),
  ]);
  await teacher.answer(/engine \(program\)/, "start");
  await ada.answer(/Game 1:/, "resign\ry");
  await ada.answer(/Game 2:/, "resign\ry");
  for (const screen of [ada, teacher]) await screen.shows(/engine \(program\) wins the tournament/);
  assert.equal(await engine.status(), 0, engine.stderr);
  assert.match(engine.stdout, /1 +engine \(program\) \(you\) +2/);
  const exported = server.client(["tournament", "standings", `${server.url}/t/${code}`, "--csv"]);
  assert.equal(await exported.status(), 0);
  assert.match(exported.stdout, /^\uFEFFrank,.*\r\n1,"engine",2,1,0,/);
});

test("pages: a tournament is opened, entered from a phone by its code, played, and shown on the wall", async (t) => {
  const server = await Server.start(t);
  const teacher = await visit(t, browser, server.url);
  await pressMore(teacher, "Tournaments");
  await teacher.getByLabel("Format").selectOption("Swiss, 3 rounds");
  await checkAccessibility(teacher);
  await press(teacher, "Open it");
  await teacher.waitForURL(/\/t\//);
  const tournament = teacher.url().slice(-8);
  const pupil = await visit(t, browser, server.url, phone);
  await pupil.getByLabel("Room code").fill(tournament.toLowerCase());
  await press(pupil, "Open");
  await pupil.getByLabel("Your name").fill("<i>Ada</i>");
  await press(pupil, "Enter");
  await shows(pupil, "You have entered");
  await checkAccessibility(pupil);
  await autoplay(await server.guest("Ben")).must("enter", { tournament });
  await press(pupil, "Learn");
  await press(teacher, "Show on the wall");
  await press(teacher, "Start");
  await teacher.locator(".small-boards .board").waitFor();
  await checkAccessibility(teacher);
  for (const game of [1, 2]) {
    await shows(pupil, `Game ${game} ·`);
    await press(pupil, "Resign");
    await until(async () => {
      await control(pupil, "Really resign?")
        .click({ timeout: 200 })
        .catch(() => undefined);
      return (await control(pupil, "Really resign?").count()) === 0;
    });
  }
  await shows(pupil, "You are number 2 of 2");
  await teacher.getByRole("list", { name: "Podium" }).getByText("<i>Ada</i>").waitFor();
  await press(pupil, "Games");
  await press(pupil, "Tournament");
  await control(pupil, "CSV").waitFor();
});
