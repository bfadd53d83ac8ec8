// The database as a file: what is refused, backups, and files from earlier releases.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { checkVersion1, restoreVersion1 } from "../fixtures/version-1.js";
import { checkUpset, upsetDump } from "../fixtures/version-1-upset.js";
import { checkVersion2, restoreVersion2 } from "../fixtures/version-2.js";
import { checkResults, resultsDump } from "../fixtures/version-2-results.js";
import { checkSwiss, swissDump } from "../fixtures/version-2-swiss.js";
import { checkTable, tableDump } from "../fixtures/version-2-table.js";
import { Crowd } from "../support/players.js";
import { output, Process, program, run, scratch } from "../support/processes.js";
import { keyFile, Server } from "../support/server.js";

const contents = (file) =>
  readdirSync(dirname(file)).map((name) => [name, readFileSync(join(dirname(file), name), "hex")]);

async function assertRefused(t, file, cause) {
  const before = contents(file);
  const { status, stderr } = await run(t, program("marienbad-server"), [
    "--port",
    0,
    "--host",
    "127.0.0.1",
    "--database",
    file,
  ]);
  assert.equal(status, 1);
  assert.ok(stderr.includes(file) && cause.test(stderr), stderr);
  assert.ok(JSON.stringify(contents(file)) === JSON.stringify(before), "the file was touched");
}

test("a file that is in use, not ours, damaged or newer is refused by name and left untouched", async (t) => {
  await assertRefused(t, (await Server.start(t)).database, /in use by another server/);
  const foreign = join(scratch(t), "foreign.db");
  await output(t, "sqlite3", [foreign, "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)"]);
  await assertRefused(t, foreign, /not a Marienbad database/);
  writeFileSync(foreign, "Dear diary");
  await assertRefused(t, foreign, /not a Marienbad database/);
  const spoilers = [
    [(file) => output(t, "sqlite3", [file, "PRAGMA user_version = 99"]), /newer version/],
    [(file) => writeFileSync(file, readFileSync(file).subarray(0, 20000)), /damaged/],
    [(file) => writeFileSync(file, readFileSync(file).fill(0x55, 4096, 12288)), /damaged/],
  ];
  for (const [spoil, cause] of spoilers) {
    const file = await restoreVersion1(t);
    await output(t, "sqlite3", [file, "PRAGMA journal_mode = WAL"]);
    await spoil(file);
    await assertRefused(t, file, cause);
  }
});

test("a healthy file that is locked, or on a full disk, is not called damaged", async (t) => {
  const file = await restoreVersion1(t);
  await output(t, "sqlite3", [file, "PRAGMA journal_mode = WAL"]);
  const server = [program("marienbad-server"), "--port", 0, "--host", "127.0.0.1", "--database", file];
  const full = await run(t, "prlimit", ["--fsize=1", ...server]);
  assert.match(full.stderr, /^marienbad-server: Cannot open .*has room\.\n$/);
  const locker = new Process(t, "sqlite3", [file]);
  locker.type("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; SELECT 'held';");
  await locker.prints(/held/);
  const locked = await run(t, server[0], server.slice(1));
  assert.match(locked.stderr, /^marienbad-server: Cannot open .*locked\. Close the other program.*\n$/);
  await locker.stop();
  await checkVersion1(await Server.start(t, [], { database: file }));
});

test("a database of format 1 opens whole", async (t) => {
  await checkVersion1(await Server.start(t, [], { database: await restoreVersion1(t) }));
});

test("a database of format 2 opens whole", async (t) => {
  const database = await restoreVersion2(t);
  await checkVersion2(await Server.start(t, ["--operator-key-file", keyFile(t)], { database }), "sqlite");
});

test("a waiting list of format 2 is in its players' inboxes", async (t) => {
  const database = join(scratch(t), "table.db");
  await output(t, "sqlite3", [database], { input: tableDump("sqlite") });
  await checkTable(await Server.start(t, [], { database }), "sqlite");
});

test("the games of format 2 are in the public lists, and their winners on their table's roll", async (t) => {
  const database = join(scratch(t), "results.db");
  await output(t, "sqlite3", [database], { input: resultsDump("sqlite") });
  await checkResults(await Server.start(t, ["--house-tables", "easy"], { database }), "sqlite");
});

test("a Swiss of format 2 keeps its standings, and has its mistakes counted", async (t) => {
  const database = join(scratch(t), "swiss.db");
  await output(t, "sqlite3", [database], { input: swissDump("sqlite") });
  await checkSwiss(await Server.start(t, [], { database }), "sqlite");
});

test("upgrading from format 1 repairs its wrong ratings and changes nothing else", async (t) => {
  const database = join(scratch(t), "upset.db");
  await output(t, "sqlite3", [database], { input: upsetDump("sqlite") });
  await checkUpset(await Server.start(t, [], { database }), "sqlite");
});

test("a room that cannot be read is logged and set aside, and the server starts", async (t) => {
  const database = await restoreVersion1(t);
  await output(t, "sqlite3", [database, "UPDATE rooms SET state = x'01ff' WHERE seat1 IS NULL"]);
  const server = await Server.start(t, [], { database });
  await server.process.prints(/room \w{8} cannot be read.*set aside/);
  await checkVersion1(server);
  assert.equal(await output(t, "sqlite3", [database, "SELECT hex(state) FROM damaged_rooms"]), "01FF\n");
});

test("a backup made under load holds all that was seen before it, and never overwrites", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const crowd = await Crowd.gather(t, [server], 3);
  await crowd.progress(20);
  const seenBefore = new Map(crowd.seen);
  const copy = join(scratch(t), "copy.db");
  const backUp = () => run(t, program("marienbad-server"), ["backup", copy, "--database", server.database]);
  assert.equal((await backUp()).status, 0);
  assert.match((await backUp()).stderr, /exists already/);
  await crowd.disperse();
  crowd.seen = seenBefore;
  await crowd.audit(await Server.start(t, ["--no-rate-limits"], { database: copy }));
});

test("a token is in neither the database nor the log", async (t) => {
  const server = await Server.start(t, ["--log-level", "debug"]);
  const { token } = (await server.guest("Findable")).welcome;
  await server.process.stop();
  const stored = readFileSync(server.database, "latin1");
  assert.ok(stored.includes("Findable") && !stored.includes(token) && !server.process.stderr.includes(token));
});
