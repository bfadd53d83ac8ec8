// What visitors cannot use up: memory for unsent output, the disk, and the threads that read it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { statfsSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import test from "node:test";
import { startPostgres } from "../support/engines.js";
import { finallyDo, output, until } from "../support/processes.js";
import { Server } from "../support/server.js";

const slowReaders = (server) => server.metric('rejections_total{cause="slow_reader"}');
const mebibyte = 1024 * 1024;

/** Has a room chat until the server cuts somebody off. Each of `addresses` has a spectator who does not read. */
async function stall(t, flags, addresses) {
  const generous = ["--max-chat-per-minute", "--max-requests-per-second", "--max-work-per-second"];
  const server = await Server.start(t, [...flags, "--ping-interval", 600, ...generous.flatMap((flag) => [flag, 1e7])]);
  const [ada, ben] = await server.game();
  for (const localAddress of addresses) {
    const spectator = await server.guest("Cy", { localAddress });
    await spectator.enter("watch", { room: ada.room });
    spectator.socket.pause();
  }
  let said = 0;
  let mostUnsent = 0;
  while ((await slowReaders(server)) === 0) {
    for (let line = 0; line < 5; line++) await ada.must("say", { text: `${++said} ${"🙂".repeat(290)}` });
    mostUnsent = Math.max(mostUnsent, await server.metric("unsent_bytes"));
    assert.ok(said < 20000, "nobody was cut off");
  }
  await ada.move(3, 1);
  await ben.sees(({ ply }) => ply === 1);
  assert.equal(ben.all("chat").length, said);
  return mostUnsent;
}

test("one IP address's unsent output is bounded, and a neighbour who reads is not cut off", async (t) => {
  const most = await stall(t, ["--max-unsent-mib", 8], Array(20).fill("127.0.0.1"));
  assert.ok(most > mebibyte / 4 && most <= mebibyte, `${most}`);
});

test("the whole server's unsent output is bounded", async (t) => {
  const addresses = Array.from({ length: 40 }, (_, index) => `127.3.0.${1 + index}`);
  const most = await stall(t, ["--max-unsent-mib", 2], addresses);
  assert.ok(most > mebibyte / 2 && most <= 2 * mebibyte, `${most}`);
});

test("responses reach a client that shuts down its sending side and reads late", async (t) => {
  const server = await Server.start(t);
  const socket = connect({ port: server.port, host: "127.0.0.1", allowHalfOpen: true }).pause();
  finallyDo(t, () => socket.destroy());
  const path = `/qr.svg?link=http://example.org/r/${"A".repeat(250)}`;
  const body = await (await server.get(path)).text();
  socket.end(`GET ${path} HTTP/1.1\r\nHost: h\r\n\r\n`.repeat(50));
  await until(() => server.metric("unsent_bytes"));
  let received = "";
  await once(socket.on("data", (chunk) => (received += chunk)).resume(), "end");
  assert.equal(received.split(body).length - 1, 50);
  await until(async () => (await server.metric("unsent_bytes")) === 0);
});

test("with too little free disk no room opens, a game under way finishes, and the log and the metrics say so", async (t) => {
  const server = await Server.start(t, ["--min-free-disk-mb", 0]);
  const players = await server.game({ rules: { rows: [1] } });
  assert.equal(await server.metric("disk_low"), 0);
  assert.ok((await server.metric("disk_free_bytes")) > 0);
  const { blocks, bsize } = statfsSync(tmpdir());
  server.flags = ["--min-free-disk-mb", Math.ceil((blocks * bsize) / 1e6) + 1];
  await server.restart();
  const ada = await server.again(players[0]);
  assert.equal((await ada.ask("create")).reason, "disk_nearly_full");
  await ada.move(0, 1);
  assert.equal(ada.state.status, "finished");
  await server.process.prints(/error: the disk has only \d+ MB free .* no new rooms or games start/);
  assert.deepEqual([await server.metric("disk_low"), await server.health()], [1, 200]);
  const client = server.client(["host"]);
  assert.equal(await client.status(), 1);
  assert.match(client.stderr, /disk is nearly full/);
});

for (const engine of ["SQLite", "PostgreSQL"]) {
  test(`${engine}: a database beyond its limit stops new rooms until it has shrunk`, async (t) => {
    const postgres = engine === "PostgreSQL" && (await startPostgres(t));
    const server = await Server.start(t, ["--max-database-mb", 30], postgres ? { database: postgres.url } : {});
    const sql = (statement) =>
      postgres ? postgres.sql(statement) : output(t, "sqlite3", ["-cmd", ".timeout 30000", server.database, statement]);
    const ada = await server.guest("Ada");
    await ada.must("create");
    const bulk = postgres ? "repeat('x', 1000) FROM generate_series(1, 40000)" : "zeroblob(40000000)";
    await sql(`CREATE TABLE ballast AS SELECT ${bulk}`);
    await server.process.prints(/the database has grown to \d+ MB/);
    assert.equal((await ada.ask("create")).reason, "disk_nearly_full");
    await sql("DROP TABLE ballast");
    await server.process.prints(/the disk has room again/);
    await ada.must("create");
  });
}

test("when lookups fail, the log and the metrics name the cause", async (t) => {
  const postgres = await startPostgres(t);
  const server = await Server.start(t, ["--no-rate-limits"], { database: postgres.url });
  const failures = (cause) => server.metric(`read_failures_total{cause="${cause}",queue="lookups"}`);
  const crowd = await Promise.all(Array.from({ length: 40 }, () => server.guest("Guest")));

  await postgres.sql("ALTER TABLE lessons RENAME TO kept");
  assert.equal((await crowd[0].ask("lessons")).code, "unavailable");
  await server.process.prints(/warning: lookups are failing: .*lessons/);
  assert.deepEqual([await failures("database"), await failures("overload")], [1, 0]);

  await postgres.sql("CREATE VIEW lessons AS SELECT kept.* FROM pg_sleep(0.2) LEFT JOIN kept ON true");
  await postgres.sql(`INSERT INTO kept SELECT id, 'one' FROM players`);
  const answers = await Promise.all(crowd.map((peer) => peer.ask("lessons")));
  await server.process.prints(/lookups are failing: they wait over 3 s .* busiest with "lessons"/);
  assert.equal(await failures("overload"), answers.filter(({ type }) => type === "error").length);
  assert.ok((await server.metric('read_seconds_total{purpose="lessons",queue="lookups"}')) > 0);
});
