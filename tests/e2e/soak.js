// 2,000 connections, some of them misbehaving, come and go for 15 minutes (MARIENBAD_SOAK_MINUTES) under a memory cap.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { seeded, until } from "../support/processes.js";
import { Peer, Server } from "../support/server.js";

const minutes = Number(process.env.MARIENBAD_SOAK_MINUTES ?? 15);
const random = seeded(Number(process.env.MARIENBAD_SEED ?? 1961));
const linger = () => pause(random(8000));

async function playAndGo(ada, ben) {
  await ada.must("create", { first: 0, public: random(2) === 0, clock: random(2) ? { initial_ms: 10000 } : null });
  await ben.must("join", { room: ada.room });
  for (let ply = 0, plies = random(5); ply < plies; ply++) {
    await linger();
    await (ply % 2 ? ben : ada).ask("move", { row: ply, take: 2 * ply + 1 });
    await ben.ask("say", { text: "Have we met?" });
  }
  if (random(3) > 0) await ada.ask("resign");
}

const rudeness = [
  (peer) => peer.socket.send("x".repeat(20000)),
  (peer) => peer.socket.send(Buffer.from([0xff]), { binary: false }),
  (peer) => Array.from({ length: 200 }, () => peer.socket.send("[[[")),
  (peer) => (peer.socket.pause(), Array.from({ length: 60 }, () => peer.socket.send('{"type":"list"}'))),
  (peer) => peer.socket.send('{"type":', { fin: false }),
  (peer) => peer.ask("queue"),
];

async function visit(server) {
  const peers = [];
  try {
    for (const name of ["Ada", "Ben"]) peers.push(await (await Peer.connect(null, `${server.url}/ws`)).hello({ name }));
    if (random(10) > 0) return await playAndGo(...peers);
    rudeness[random(rudeness.length)](peers[0]);
    const half = connect(server.port, "127.0.0.1").on("error", () => {});
    half.write("GET /ws HTTP/1.1\r\nHo");
    await linger();
    half.destroy();
  } finally {
    await linger();
    for (const peer of peers) random(2) ? peer.socket.close() : peer.socket.terminate();
  }
}

test(`a soak of ${minutes} minutes`, async (t) => {
  // Deserted rooms are closed sooner than by default, so that memory can level off and empty within the run.
  const flags = ["--no-rate-limits", "--deserted-after", 20];
  const server = await Server.start(t, flags, { wrapper: ["prlimit", `--data=${256 * 2 ** 20}`] });
  const descriptors = () => readdirSync(`/proc/${server.pid}/fd`).length;
  const before = descriptors();
  const end = performance.now() + minutes * 60000;
  let visits = 0;
  const visitors = Array.from({ length: 1000 }, async () => {
    for (await linger(); performance.now() < end; visits++) await visit(server);
  });
  const memory = [];
  while (performance.now() < end) {
    await pause((minutes * 60000) / 15);
    memory.push(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) / 1024);
  }
  t.diagnostic(
    `${await server.metric("connections")} connections at the end; resident MiB: ${memory.map((each) => each.toFixed(1)).join(" ")}`,
  );
  await Promise.all(visitors);
  t.diagnostic(`${visits} visits of two connections, ${await server.metric("moves_total")} moves`);
  await until(async () => (await server.metric("table_entries")) === 0, "every room, session and timer to go", 300);
  await until(() => descriptors() <= before, "every descriptor to be closed");
  assert.ok(memory.at(-1) < memory.at(-6) * 1.05, "memory was still growing in the last third");
});
