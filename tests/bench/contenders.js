// Starts each server on one core, and the load on another.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { finallyDo, freePort, Process, program, repository } from "../support/processes.js";
import { Server } from "../support/server.js";

const serverCore = ["taskset", "-c", "0"];
export const loadCore = ["taskset", "-c", String(cpus().length - 1)];
/** Wrappers. Even a process that is last in line now and then keeps the core for a tick, unless the other is first. */
export const lastInLine = ["chrt", "--idle", 0];
const firstInLine = spawnSync("chrt", ["--fifo", "1", "true"]).status === 0 ? ["chrt", "--fifo", 1] : [];
/** The average size of our states in this benchmark, as the load generator reports it. */
const stateBytes = 394;
/** The package `bun` puts this in place with an install script, and we run none. */
const bunBuild = `bun-linux-${process.arch === "arm64" ? "aarch64" : process.arch}`;
const bunProgram = join(repository, "tests/bench/peers/node_modules/@oven", bunBuild, "bin/bun");

/** Under build/, because a temporary folder is often not on a real disk. */
export function onDisk(t) {
  mkdirSync(join(repository, "build"), { recursive: true });
  const folder = mkdtempSync(join(repository, "build/bench-"));
  finallyDo(t, () => rmSync(folder, { recursive: true }));
  return folder;
}

export const startOurs = (t, flags = ["--no-rate-limits"]) =>
  Server.start(t, flags, { database: join(onDisk(t), "bench.db"), wrapper: serverCore });

export async function start(t, name) {
  if (name === "marienbad") return Object.assign(await startOurs(t), { dialect: name });
  const peer = join(repository, "tests/bench/peers", `${name.replace(".io", "")}.js`);
  const runtime = name === "bun" ? bunProgram : process.execPath;
  const [command, ...args] = [
    ...serverCore,
    ...(name === "floor" ? [program("bench-floor"), stateBytes] : [runtime, peer, await freePort()]),
  ];
  const started = new Process(t, command, args, {
    env: { NODE_ENV: "production", DO_NOT_TRACK: "1" },
    lastSignal: "SIGKILL",
  });
  const [, port] = await started.prints(/listening on http:\/\/.*:(\d+)/);
  return { port, pid: started.child.pid, dialect: ["ws", "bun"].includes(name) ? "marienbad" : name };
}

/** Starts the load generator. `wrapper` is a command that it runs under. */
export function startLoad(t, { port, pid, dialect = "marienbad" }, flags, wrapper = []) {
  const target = ["--pid", pid, "--dialect", dialect, "--port", port];
  const [command, ...args] = [...loadCore, ...wrapper, program("marienbad-load"), ...flags, ...target].flat();
  return new Process(t, command, args);
}

export async function reportOf(generator) {
  assert.equal(await generator.status(600), 0, generator.stderr);
  return JSON.parse(generator.stdout);
}

export const load = (...args) => reportOf(startLoad(...args));

/** The latency of a hundred rooms that have nothing to do with whatever else the server is doing. */
export const otherRooms = async (t, server, flags) =>
  (await load(t, server, ["--rooms", 100, "--rate", 1000, ...flags], firstInLine)).everyone_ms;
