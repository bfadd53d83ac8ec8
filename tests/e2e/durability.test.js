// Nothing that anyone saw is lost. MARIENBAD_KILLS and MARIENBAD_SEED set the length and the seed of the kill test.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Crowd } from "../support/players.js";
import { output, Process, sanitized, scratch, seeded, until } from "../support/processes.js";
import { Server } from "../support/server.js";

const kills = Number(process.env.MARIENBAD_KILLS ?? (sanitized ? 3 : 20));
const seed = Number(process.env.MARIENBAD_SEED ?? 1961);

test(`no seen move is lost in ${kills} kills under load (seed ${seed})`, async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const crowd = await Crowd.gather(t, [server], 8, seed);
  const random = seeded(seed);
  for (let kill = 0; kill < kills; kill++) {
    await crowd.progress(1);
    await pause(random(30)); // Randomises when the kill happens.
    await server.restart("SIGKILL");
  }
  t.diagnostic(`${await crowd.audit(server)} moves checked`);
});

test("a move is synced to disk before its answer or its state leaves", { skip: sanitized }, async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = await server.game();
  const log = join(scratch(t), "calls");
  const calls = "trace=fsync,fdatasync,pwrite64,sendto,sendmsg";
  const tracer = new Process(t, "strace", ["-f", "-y", "-s", "900", "-e", calls, "-o", log, "-p", server.pid]);
  await tracer.prints(/attached/);
  for (const peer of [ada, ben, ada, ben]) await peer.move(3, 1);
  await ben.must("ping");
  await tracer.stop("SIGINT");
  let steps = "";
  for (const line of readFileSync(log, "utf8").split("\n")) {
    if (/pwrite64\(.*-wal>/.test(line)) steps += "w";
    if (/sync(\(.*-wal>| resumed>)\) += 0/.test(line)) steps += "S";
    if (/send.*\\"type\\":\\"(ok|state)/.test(line)) steps += ">";
  }
  assert.match(steps, /^(w+S>>){4}$/);
});

test("past a burst, commits keep the interval that was asked for, and no move is lost by waiting", async (t) => {
  const server = await Server.start(t, ["--commit-interval", "100"]);
  const [ada, ben] = await server.game({ rules: { rows: [99] } });
  const [burst, moves] = [16, 22];
  const began = performance.now();
  for (let ply = 0; ply < moves; ply++) await (ply % 2 ? ben : ada).move(0, 1);
  assert.ok(performance.now() - began >= (moves - burst) * 100); // A slow machine only takes longer.
  assert.equal(await server.metric("moves_total"), moves);
});

test("a full disk refuses the move, shows it to nobody, turns /healthz red, and heals", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = await server.game();
  await ada.move(3, 1);
  const limitFiles = (bytes) => output(t, "prlimit", ["--pid", server.pid, `--fsize=${bytes}:`]);
  await limitFiles(statSync(`${server.database}-wal`).size);
  assert.equal((await ben.ask("move", { row: 3, take: 2 })).code, "unavailable");
  assert.equal(await server.health(), 503);
  assert.equal((await server.again(ada)).state.ply, 1);
  await limitFiles("unlimited");
  await until(async () => (await server.health()) === 200);
  await ben.move(2, 2);
  await server.restart("SIGKILL");
  assert.deepEqual((await server.again(ada)).state.rows, [1, 3, 3, 6]);
  assert.ok(ada.all("state").every(({ rows }) => rows[3] >= 6));
});

test("SIGTERM, even twice, closes with 1012 and exits 0 though a client ignores it", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = await server.game({ clock: { initial_ms: 60000 } });
  await ada.move(3, 2);
  ben.socket.pause();
  server.process.child.kill("SIGTERM");
  assert.equal(await ada.closed(), 1012);
  assert.equal(await server.process.stop("SIGTERM"), 0);
  await server.start();
  const { state } = await server.again(ada);
  assert.deepEqual(
    [state.version, state.rows, state.clock.remaining_ms],
    [ada.state.version, [1, 3, 5, 5], [60000, 60000]],
  );
});

test("time during which the server was frozen is taken from no clock, and is logged", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = await server.game({ clock: { initial_ms: 3000 } });
  await ada.move(3, 1);
  await server.process.freeze();
  const answer = ben.ask("move", { row: 3, take: 1 });
  await pause(3500); // How long the server stays frozen.
  server.process.thaw();
  assert.equal((await answer).type, "ok");
  await server.process.prints(/did not run for \d+\.\d s/);
});

test("a host whose connection is open but dead is not given a loss", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = [await server.guest("Ada"), await server.guest("Ben")];
  await ada.enter("create", { first: 1, clock: { initial_ms: 1000 } });
  ada.socket.pause();
  await pause(2100); // Long enough for the server to check with a ping.
  await ben.enter("join", { room: ada.room });
  await ben.move(3, 1);
  assert.equal((await ben.sees(({ result }) => result)).result.reason, "aborted");
  ada.socket.resume();
  await until(() => ben.all("presence").at(-1).online[0]);
});

test("setting the system's clock changes no game clock", { skip: sanitized }, async (t) => {
  const offset = join(scratch(t), "offset");
  writeFileSync(offset, "+0");
  const library = readdirSync("/usr/lib")
    .map((folder) => `/usr/lib/${folder}/faketime/libfaketimeMT.so.1`)
    .find(existsSync);
  const env = {
    LD_PRELOAD: `${library} libc.so.6 libstdc++.so.6`, // In place of jemalloc, which deadlocks with faketime.
    FAKETIME_TIMESTAMP_FILE: offset,
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  };
  const [ada, ben] = await (await Server.start(t, [], { env })).game({ clock: { initial_ms: 600000 } });
  await ada.move(3, 1);
  for (const [peer, shift] of [
    [ben, "-1h"],
    [ada, "+1h"],
  ]) {
    writeFileSync(offset, shift);
    await peer.move(3, 1);
  }
  assert.ok(ada.state.clock.remaining_ms.every((left) => left > 500000 && left <= 600000));
  await ada.must("resign");
  assert.ok((await ada.must("history")).games[0].finished_at_ms > Date.now() + 3000000, "the wall clock did move");
});
