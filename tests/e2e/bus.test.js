// A node's connection to NATS.

import assert from "node:assert/strict";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import test from "node:test";
import { startNats, startPostgres } from "../support/engines.js";
import { finallyDo, freePort, program, run, until } from "../support/processes.js";
import { Server } from "../support/server.js";

test("a node reconnects, and logs it, after NATS has refused its password for a while", async (t) => {
  const [postgres, nats] = [await startPostgres(t), await startNats(t, ["--user", "nim", "--pass", "right"])];
  const urls = [await freePort(), nats.port].map((port) => `nats://nim:right@127.0.0.1:${port}`).join(", ");
  const nodes = await Promise.all([1, 2].map(() => Server.start(t, ["--bus", urls], { database: postgres.url })));
  const [ada, ben] = await nodes[0].game({}, nodes[1]);
  for (const password of ["wrong", "right"]) {
    await nats.process.stop();
    nats.flags = ["--user", "nim", "--pass", password];
    await nats.start();
    for (const node of nodes) await node.process.prints(/connection to NATS is lost[^]*NATS has closed/);
  }
  await until(async () => (await ada.ask("move", { row: 3, take: 1, game: 1, ply: 0 })).type === "ok");
  await ben.sees(({ ply }) => ply === 1);
});

test("nodes that stop while messages pour in exit cleanly and leak nothing", async (t) => {
  const [postgres, nats] = [await startPostgres(t), await startNats(t)];
  const start = () => Server.start(t, ["--bus", nats.url], { database: postgres.url });
  const publisher = connect(nats.port, "127.0.0.1").setEncoding("utf8");
  finallyDo(t, () => publisher.destroy());
  // Each node listens on a NATS subject of its own, which the test learns from the nodes' messages to each other.
  const subjects = new Set();
  createInterface(publisher).on("line", (line) => line.startsWith("MSG ") && subjects.add(line.split(" ")[1]));
  publisher.write('CONNECT {"verbose":false,"echo":false}\r\nSUB marienbad.> 1\r\n');
  // Only some stops come in the middle of a message. Under AddressSanitizer, a leak makes the exit status 1.
  for (let round = 0; round < 10; ++round) {
    const known = subjects.size;
    const nodes = [await start(), await start()];
    await until(() => subjects.size === known + 2);
    const burst = [...subjects].slice(known).map((subject) => `PUB ${subject} 2\r\n[]\r\n`);
    publisher.write(burst.join("").repeat(50000));
    await Promise.all(nodes.map(async ({ process }) => assert.equal(await process.stop(), 0, process.stderr)));
  }
});

test("a tls:// URL for NATS never connects unencrypted", async (t) => {
  const [postgres, nats] = [await startPostgres(t), await startNats(t)];
  const flags = ["--port", 0, "--database", postgres.url, "--bus", nats.url.replace("nats:", "TLS:")];
  const { status, stderr } = await run(t, program("marienbad-server"), flags);
  assert.equal(status, 1);
  assert.match(stderr, /NATS.*secure/i);
});
