// Backups on a schedule, checking, restoring, and the alert rules.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { startPostgres } from "../support/engines.js";
import { output, program, repository, run, sanitized, scratch } from "../support/processes.js";
import { Server } from "../support/server.js";

const binary = program("marienbad-server");

test("a restore waits for the server to stop, keeps what it replaces, and refuses a damaged backup", async (t) => {
  const server = await Server.start(t);
  const database = ["--database", server.database];
  const [ada, ben] = await server.game();
  await ada.move(3, 1);
  const folder = join(scratch(t), "copies");
  for (let day = 0; day < 4; day++) await output(t, binary, ["backup", folder, "--keep", 2, ...database]);
  assert.equal(readdirSync(folder).length, 2);
  const backup = join(folder, readdirSync(folder)[1]);
  await ben.move(3, 1);
  assert.match(await output(t, binary, ["check", ...database]), /1 open rooms .*\nAll is sound/);
  assert.match((await run(t, binary, ["restore", backup, ...database])).stderr, /in use|Another/);

  await server.process.stop("SIGKILL");
  const damaged = join(folder, "damaged.db");
  writeFileSync(damaged, readFileSync(backup).fill(7, 8192, 16384));
  for (const command of ["restore", "check"])
    assert.match((await run(t, binary, [command, damaged, ...database])).stderr, /is damaged/);
  const { uid } = statSync(server.database);
  const [, kept] = /kept as (.*)\.$/m.exec(await output(t, binary, ["restore", backup, ...database]));
  assert.equal(statSync(server.database).uid, uid);
  assert.equal((await (await server.start()).again(ada)).state.ply, 1);
  assert.equal((await (await Server.start(t, [], { database: kept })).again(ada)).state.ply, 2);
});

test(
  "a backup is private from its first byte, and --keep removes what a killed one left",
  { skip: sanitized },
  async (t) => {
    const server = await Server.start(t);
    const folder = scratch(t);
    const backup = [binary, "backup", folder, "--keep", 2, "--database", server.database];
    const killAtFirstSync = [
      "-e",
      "trace=fsync,fdatasync,chmod,fchmodat",
      "-e",
      "inject=fsync,fdatasync,chmod,fchmodat:signal=KILL",
    ];
    await run(t, "strace", [...killAtFirstSync, ...backup]);
    const left = readdirSync(folder);
    assert.match(left.join(), /\.partial-/);
    for (const name of left) assert.equal(statSync(join(folder, name)).mode & 0o077, 0, name);
    await output(t, backup[0], backup.slice(1));
    assert.match(readdirSync(folder).join(), /^marienbad-[\d-]+\.db$/);
  },
);

test("check reads PostgreSQL too", async (t) => {
  const { url } = await startPostgres(t);
  await (await Server.start(t, [], { database: url })).game();
  assert.match(await output(t, binary, ["check", "--database", url]), /1 open rooms/);
});

test("the alert rules fire when they should, and name only metrics that exist", async (t) => {
  await output(t, "promtool", ["test", "rules", join(repository, "tests/fixtures/alerts.test.yaml")]);
  const metrics = await (await (await Server.start(t)).get("/metrics")).text();
  for (const name of readFileSync(join(repository, "packaging/alerts.yaml"), "utf8").match(/marienbad_\w+/g))
    assert.ok(metrics.includes(name), name);
});
