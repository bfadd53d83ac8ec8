// `marienbad engine`, with the example and with engines that go wrong, and the guide's Python client.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { finallyDo, output, program, repository, scratch, until } from "../support/processes.js";
import { Server } from "../support/server.js";

const example = ["python3", join(repository, "examples/engine.py")];

test("the Python client in the guide plays a game against the bot, and prints who won", async (t) => {
  const path = join(repository, "examples/client.py");
  const [, shown] = /^```python\n([^]*?)^```/m.exec(readFileSync(join(repository, "docs/bots.md"), "utf8"));
  assert.equal(shown, readFileSync(path, "utf8"), "docs/bots.md must show examples/client.py as it is");

  const server = await Server.start(t);
  // Another python3 on the PATH would not see Debian's python3-websockets.
  const printed = await output(t, "/usr/bin/python3", [path, `ws://127.0.0.1:${server.port}/ws`]);
  const [, outcome] = /^(?:The rows are .*\n)+I (won|lost)\.\n$/.exec(printed) ?? assert.fail(printed);
  // Whoever takes the last stick loses, so the client has lost exactly if its last move emptied the board.
  const [, rows, take] = [...printed.matchAll(/are (\[.*\])\. I take (\d+)/g)].at(-1);
  const left = JSON.parse(rows).reduce((sum, row) => sum + row) - Number(take);
  assert.equal(outcome, left === 0 ? "lost" : "won", printed);
});

test("a run against a bot is fair, keeps to the rate limit, and names the moves that threw wins away", async (t) => {
  const server = await Server.start(t, ["--bot-delay", "60000", "--max-requests-per-second", "20"]);
  const engine = server.client(["engine", "--against", "Perfect", "--games", "12", "--json", "--", ...example]);
  assert.equal(await engine.status(), 0, engine.stderr);
  assert.equal(engine.stderr, "");
  const { games, wins, losses, margin, blunders, first_blunders: first } = JSON.parse(engine.stdout);
  assert.deepEqual([games, wins + losses, first.length], [12, 12, blunders]);
  assert.ok(wins <= 6 && blunders >= 6 - wins && margin > 0.1, engine.stdout);
  const [one, two] = await Promise.all(
    [1, 2].map(async (game) => (await server.get(`/api/games/${first[0].room}/${game}`)).json()),
  );
  assert.deepEqual([one.rules, one.moves[0].seat, two.moves[0].seat, one.players[0].program], [two.rules, 0, 1, true]);
});

test("an engine accepts challenges in several rooms, through a restart, and plays another engine", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  await server.client(["--name", "Ada", "history"]).status();
  const engine = server.client(["--name", "Ada", "engine", "--", ...example]);
  const [, opponent] = await engine.prints(/\/p\/(\w+)/);
  assert.match(
    await server
      .client(["--name", "Ada", "player"])
      .prints(/.*online/)
      .then(String),
    /^Ada, online/,
  );
  const people = [await server.guest("Ben"), await server.guest("Cy")];
  for (const peer of people) await peer.enter("create", { opponent, first: 1 });
  for (const peer of people) await peer.sees(({ ply }) => ply === 1);
  await server.restart("SIGKILL");
  for (const peer of await Promise.all(people.map((each) => server.again(each)))) {
    await peer.move(0, 1);
    await peer.sees(({ ply }) => ply === 3);
  }
  const rival = server.client(["engine", "--against", "ada", "--games", "4", "--", ...example]);
  assert.equal(await rival.status(), 0, rival.stderr);
  assert.match(rival.stdout, /^4 games: 2 won, 2 lost/);
});

test("with --keep-going, a crash, a late answer, a stray line or an illegal move loses only that game", async (t) => {
  const server = await Server.start(t);
  for (const slip of ["exit 3", "sleep 100", "echo thinking", `echo '{"row": 99, "take": 1}'`]) {
    const marker = join(scratch(t), "slipped");
    const script = `[ -e ${marker} ] || { read x; touch ${marker}; ${slip}; }; exec ${example.join(" ")}`;
    const flags = ["--against", "easy", "--games", "4", "--think", "3", "--keep-going", "--json"];
    const engine = server.client(["engine", ...flags, "--", "sh", "-c", script]);
    assert.equal(await engine.status(), 0, engine.stderr);
    assert.deepEqual(engine.stderr.match(/It loses game \d/g), ["It loses game 1"]);
    const { games, losses } = JSON.parse(engine.stdout);
    assert.ok(games === 4 && losses >= 1, engine.stdout);
  }
});

test("with --keep-going, an engine that always crashes still plays a tournament to its end", async (t) => {
  const server = await Server.start(t);
  const organiser = await server.guest("Organiser");
  const terms = { title: "T", system: "swiss", rounds: 1, programs: true, starts_in_ms: 0 };
  const { tournament } = await organiser.must("open_tournament", terms);
  const enter = (name, ...command) =>
    server.client(["--name", name, "engine", "--tournament", tournament, "--keep-going", "--json", "--", ...command]);
  const [, broken] = [enter("Sound", ...example), enter("Broken", "false")];
  assert.equal(await broken.status(), 0, broken.stderr);
  assert.deepEqual(
    JSON.parse(broken.stdout).players.map(({ name, points, withdrawn }) => [name, points, withdrawn]),
    [
      ["Sound", 2, false],
      ["Broken", 0, false],
    ],
  );
});

test("two commands that would be one player get a warning that says to use --name", async (t) => {
  const server = await Server.start(t);
  const [one, another] = [scratch(t), scratch(t)];
  for (const folder of [one, another]) copyFileSync(example[1], join(folder, "engine.py"));
  const warningsOf = async (cwd, script, ...flags) => {
    const match = ["engine", "--against", "easy", "--games", "1", "--", "python3", script];
    const engine = server.client([...flags, ...match], { cwd });
    assert.equal(await engine.status(), 0);
    return engine.stderr;
  };
  assert.equal(await warningsOf(one, "engine.py"), "");
  assert.equal(await warningsOf(another, join(one, "engine.py")), "");
  assert.match(await warningsOf(another, "engine.py"), /plays as "engine"[^]*--name/);
  assert.equal(await warningsOf(one, "engine.py", "--name", "One"), "");
});

test("the confidence interval is the Wilson score interval, printed as two bounds", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const loser = `while read x; do echo '{"row": 99, "take": 1}'; done`;
  const result = async (...flags) => {
    const match = ["engine", "--against", "easy", "--games", "20", "--keep-going", ...flags];
    const engine = server.client([...match, "--", "sh", "-c", loser]);
    await engine.status();
    return engine.stdout;
  };
  assert.match(await result(), /0 won, 20 lost\. Score 0\.0% \(95% confidence interval: 0\.0% to 16\.1%\)/);
  const { low, high, margin } = JSON.parse(await result("--json"));
  assert.deepEqual([low.toFixed(3), high.toFixed(3), margin.toFixed(3)], ["0.000", "0.161", "0.081"]);
});

test("however an engine's run ends, nothing that it started is left running", async (t) => {
  const server = await Server.start(t);
  const helpers = `sleep 100 & echo "helper $!" >&2; (setsid sleep 100 & echo "daemon $!" >&2)`;
  const match = ["--against", "easy", "--games", "1"];
  for (const [flags, play, signal] of [
    [match, `exec ${example.join(" ")}`],
    [[...match, "--think", "0.5"], "sleep 100"],
    [[], "sleep 100", "SIGINT"],
    [[], "sleep 100", "SIGKILL"],
  ]) {
    const engine = server.client(["engine", ...flags, "--", "sh", "-c", `${helpers}; ${play}`]);
    const pids = (await engine.prints(/helper (\d+)\ndaemon (\d+)/)).slice(1).map(Number);
    const survivors = () => pids.filter((pid) => existsSync(`/proc/${pid}`));
    finallyDo(t, () => survivors().forEach((pid) => process.kill(pid)));
    if (signal) engine.child.kill(signal);
    await until(() => survivors().length === 0, `the helpers of "${play}" to end`);
  }
});

test("the end of an engine sends no signal to other processes in the client's group", async (t) => {
  const server = await Server.start(t);
  const script = `
    sleep 100 & kill -STOP $!
    trap "kill -KILL $!" EXIT
    until grep -q "^State:.T" /proc/$!/status; do :; done
    "$@"
    grep ^State: /proc/$!/status`;
  const client = [program("marienbad"), "engine", "--against", "easy", "--games", "1", "--", ...example];
  const env = { XDG_STATE_HOME: scratch(t), MARIENBAD_SERVER: server.url };
  // As under cron or systemd, the script leads a session of its own.
  const printed = await output(t, "sh", ["-c", script, "sh", ...client], { env, detached: true });
  assert.match(printed, /\d won[^]*State:\tT \(stopped\)/);
});

test("a faulty engine's output is quoted in the error, and its opponent is not left waiting", async (t) => {
  const server = await Server.start(t);
  for (const [script, complaint] of [
    ["read x; exit 3", /exited with status 3.*"rows":\[1,3,5,7\]/],
    ["read x; read y", /did not answer within 0.5 s/],
    ["read x; printf 'thinking\\033[2J\\n'", /not a move.*: thinking\uFFFD\[2J/],
    [
      `read x; echo; echo '{"row": 0, "take": 2}'; read y`,
      /illegal at 1-3-5-7.*\{"row": 0, "take": 2\}\nRow 0 has 1 left/,
    ],
  ]) {
    const engine = server.client(["engine", "--think", "0.5", "--", "sh", "-c", script]);
    const [, opponent] = await engine.prints(/\/p\/(\w+)/);
    const ada = await server.guest("Ada");
    await ada.enter("create", { opponent, first: 1 });
    assert.deepEqual((await ada.sees(({ result }) => result)).result, { winner: 0, reason: "resigned" });
    assert.equal(await engine.status(), 1);
    assert.match(engine.stderr, complaint);
  }
  const missing = server.client(["engine", "--", "no-such-engine"]);
  assert.equal(await missing.status(), 1);
  assert.match(missing.stderr, /"no-such-engine" cannot be started: No such file/);
});
