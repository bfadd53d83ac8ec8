// PostgreSQL as the store of a single server.

import assert from "node:assert/strict";
import test from "node:test";
import { checkVersion1, restoreVersion1 } from "../fixtures/version-1.js";
import { checkUpset, upsetDump } from "../fixtures/version-1-upset.js";
import { checkVersion2, restoreVersion2, version2Dump } from "../fixtures/version-2.js";
import { checkResults, resultsDump } from "../fixtures/version-2-results.js";
import { checkSwiss, swissDump } from "../fixtures/version-2-swiss.js";
import { checkTable, tableDump } from "../fixtures/version-2-table.js";
import { startNats, startPostgres, startRelay } from "../support/engines.js";
import { output, program, run, until } from "../support/processes.js";
import { keyFile, Server } from "../support/server.js";

test("PostgreSQL passes the store's tests", async (t) => {
  const env = { MARIENBAD_TEST_POSTGRES: (await startPostgres(t)).url };
  assert.match(
    await output(t, program("unit-tests"), ["[store],[postgres]"], { env, seconds: 120 }),
    /All tests passed.* 14 test cases/,
  );
});

test("a SQLite database is imported whole, once, and a second server is refused", async (t) => {
  const postgres = await startPostgres(t);
  const file = await restoreVersion1(t);
  const command = (...args) => run(t, program("marienbad-server"), [...args, "--database", postgres.url]);
  assert.match((await command("import", file)).stdout, /Imported \d+ rows/);
  assert.match((await command("import", file)).stderr, /already holds/);
  const server = await Server.start(t, [], { database: postgres.url });
  await checkVersion1(server);
  assert.match((await command("--port", 0)).stderr, /in use by another server/);
  await server.process.stop();
  await postgres.sql("UPDATE meta SET value = 99 WHERE name = 'marienbad_schema'");
  assert.match((await command("--port", 0)).stderr, /newer version/);
});

test("format 1 is upgraded once the old servers have stopped, and they are refused afterwards", async (t) => {
  const [postgres, nats] = [await startPostgres(t), await startNats(t)];
  assert.equal(await postgres.session(upsetDump("postgres")).status(), 0);
  const oldNode = postgres.session();
  oldNode.type(`SELECT pg_try_advisory_lock_shared(${0x4d52424401}), 'held';`); // Old servers hold this lock.
  await oldNode.prints(/held/);
  const early = await run(t, program("marienbad-server"), ["--port", 0, "--database", postgres.url, "--bus", nats.url]);
  assert.deepEqual([early.status, /version 1\.0 is using.*Stop all/.test(early.stderr)], [1, true], early.stderr);
  assert.equal(await postgres.sql("SELECT value FROM meta WHERE name = 'marienbad_schema'"), "1");
  await oldNode.stop();
  await until(async () => (await postgres.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")) === "0");
  const nodes = await Promise.all([1, 2].map(() => Server.start(t, ["--bus", nats.url], { database: postgres.url })));
  await checkUpset(nodes[1], "postgres");
  await assert.rejects(postgres.sql("INSERT INTO nodes (expires) VALUES (now())"), /format/);
});

test("format 2 is upgraded by nodes that start together", async (t) => {
  const [postgres, nats] = [await startPostgres(t), await startNats(t)];
  assert.equal(await postgres.session(version2Dump("postgres")).status(), 0);
  const flags = ["--bus", nats.url, "--operator-key-file", keyFile(t)];
  const nodes = await Promise.all([1, 2].map(() => Server.start(t, flags, { database: postgres.url })));
  await until(async () => (await postgres.sql("SELECT count(*) FROM rooms WHERE owner IS NULL")) === "0");
  await checkVersion2(nodes[1], "postgres");
});

test("a waiting list of format 2 is in its players' inboxes", async (t) => {
  const postgres = await startPostgres(t);
  assert.equal(await postgres.session(tableDump("postgres")).status(), 0);
  await checkTable(await Server.start(t, [], { database: postgres.url }), "postgres");
});

test("the games of format 2 are in the public lists, and their winners on their table's roll", async (t) => {
  const postgres = await startPostgres(t);
  assert.equal(await postgres.session(resultsDump("postgres")).status(), 0);
  await checkResults(await Server.start(t, ["--house-tables", "easy"], { database: postgres.url }), "postgres");
});

test("a Swiss of format 2 keeps its standings, and has its mistakes counted", async (t) => {
  const postgres = await startPostgres(t);
  assert.equal(await postgres.session(swissDump("postgres")).status(), 0);
  await checkSwiss(await Server.start(t, [], { database: postgres.url }), "postgres");
});

test("a SQLite database of format 2 is imported whole", async (t) => {
  const postgres = await startPostgres(t);
  await output(t, program("marienbad-server"), ["import", await restoreVersion2(t), "--database", postgres.url]);
  await checkVersion2(await Server.start(t, ["--operator-key-file", keyFile(t)], { database: postgres.url }), "sqlite");
});

test("while PostgreSQL is down moves are unavailable, and it heals by itself", async (t) => {
  const postgres = await startPostgres(t);
  const server = await Server.start(t, [], { database: postgres.url });
  const [ada, ben] = await server.game();
  await ada.move(3, 1);
  await postgres.process.stop("SIGQUIT");
  assert.equal((await ben.ask("move", { row: 3, take: 1 })).code, "unavailable");
  assert.equal(await server.health(), 503);
  await postgres.start();
  await until(async () => (await server.health()) === 200);
  await ben.move(3, 1);
  await server.restart("SIGKILL");
  assert.equal((await server.again(ada)).state.ply, 2);
});

test("when the connection drops during a commit, the client is still told the true outcome", async (t) => {
  const postgres = await startPostgres(t);
  let lose = "";
  const port = await startRelay(t, postgres.port, () => {
    let receiptWritten = false;
    const cut = () => ((lose = ""), null);
    return {
      up: (chunk) => (lose === "question" && receiptWritten ? cut() : chunk),
      down(chunk) {
        receiptWritten = chunk.includes("INSERT 0 1"); // The last thing before COMMIT is sent.
        return lose === "answer" && chunk.includes("COMMIT") ? cut() : chunk;
      },
    };
  });
  const server = await Server.start(t, [], { database: postgres.url.replace(postgres.port, port) });
  const [ada, ben] = await server.game();
  lose = "answer";
  assert.equal((await ada.ask("move", { row: 3, take: 1 })).type, "ok");
  assert.equal(lose, "");
  lose = "question";
  assert.equal((await ben.ask("move", { row: 2, take: 1 })).code, "unavailable");
  assert.equal(lose, "");
  await server.process.stop();
  assert.deepEqual((await (await server.start()).again(ada)).state.rows, [1, 3, 5, 6]);
});

test("a server is not locked out by its own dead connection, running or starting again", async (t) => {
  const postgres = await startPostgres(t);
  let generation = 0;
  const port = await startRelay(t, postgres.port, () => {
    const born = generation;
    return { up: (chunk) => (born < generation ? null : chunk), lingers: () => true };
  });
  const server = await Server.start(t, [], { database: postgres.url.replace(postgres.port, port) });
  const [ada] = await server.game();
  generation++;
  await until(async () => (await ada.ask("move", { row: 3, take: 1, game: 1, ply: 0 })).type === "ok");
  generation++;
  await server.restart("SIGKILL");
  assert.equal((await server.again(ada)).state.ply, 1);
});

test("commits stay synchronous when PostgreSQL's default is turned off under a running server", async (t) => {
  const postgres = await startPostgres(t);
  const server = await Server.start(t, [], { database: postgres.url });
  await postgres.sql("ALTER TABLE players ADD setting text DEFAULT current_setting('synchronous_commit')");
  await postgres.sql("ALTER SYSTEM SET synchronous_commit = off");
  await postgres.sql("SELECT pg_reload_conf()");
  await until(async () => (await postgres.sql("SHOW synchronous_commit")) === "off");
  await server.guest("Ada");
  assert.equal(await postgres.sql("SELECT setting FROM players"), "on");
});

test("a database whose encoding cannot hold every name is refused, and a bad URL's password is not shown", async (t) => {
  const postgres = await startPostgres(t);
  await postgres.sql("CREATE DATABASE narrow ENCODING 'LATIN1' TEMPLATE template0");
  const start = (url) => run(t, program("marienbad-server"), ["--port", 0, "--database", url]);
  assert.match((await start(postgres.url.replace("/postgres?", "/narrow?"))).stderr, /encoding LATIN1.*UTF8/);
  const { status, stderr } = await start(postgres.url.replace("nim@", "nim:s3cret%zz@"));
  assert.ok(status === 1 && /URL cannot be read/.test(stderr) && !stderr.includes("s3cret"), stderr);
});
