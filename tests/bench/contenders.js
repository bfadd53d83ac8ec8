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
/**
 * Command prefixes that set a process's priority. An idle-priority process can still keep the core for a scheduler
 * tick, unless the other process has real-time priority.
 */
export const idlePriority = ["chrt", "--idle", 0];
const realTimePriority = spawnSync("chrt", ["--fifo", "1", "true"]).status === 0 ? ["chrt", "--fifo", 1] : [];
/** The average size of Marienbad's state messages in this benchmark, as the load generator reports it. */
const stateBytes = 394;
/** The npm package `bun` links to this build in an install script, but install scripts are turned off here. */
const bunBuild = `bun-linux-${process.arch === "arm64" ? "aarch64" : process.arch}`;
const bunProgram = join(repository, "tests/bench/peers/node_modules/@oven", bunBuild, "bin/bun");

/** Makes a scratch folder under build/, because the system's temporary folder is often not on a real disk. */
export function onDisk(t) {
  mkdirSync(join(repository, "build"), { recursive: true });
  const folder = mkdtempSync(join(repository, "build/bench-"));
  finallyDo(t, () => rmSync(folder, { recursive: true }));
  return folder;
}

export const startOurs = (t, flags = ["--no-rate-limits"]) =>
  Server.start(t, flags, { database: join(onDisk(t), "bench.db"), wrapper: serverCore });

export async function start(t, name) {
  if (name.startsWith("marienbad")) return Object.assign(await startOurs(t), { dialect: name });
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

/** Measures the latency of moves in a hundred rooms that are unrelated to the server's other load. */
export const otherRooms = async (t, server, flags) =>
  (await load(t, server, ["--rooms", 100, "--rate", 1000, ...flags], realTimePriority)).everyone_ms;
