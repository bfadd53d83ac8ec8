// Starts each server on one core, and the load on another.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { certify, startCluster } from "../support/engines.js";
import { finallyDo, freePort, output, Process, program, repository } from "../support/processes.js";
import { Server } from "../support/server.js";

const serverCore = ["taskset", "-c", "0"];
export const loadCore = ["taskset", "-c", String(cpus().length - 1)];
/**
 * Command prefixes that set a process's priority. An idle-priority process can still keep the core for a scheduler
 * tick, unless the other process has real-time priority.
 */
export const idlePriority = ["chrt", "--idle", 0];
const realTimePriority = spawnSync("chrt", ["--fifo", "1", "true"]).status === 0 ? ["chrt", "--fifo", 1] : [];
/** A system's configuration may choose a slower key exchange than OpenSSL's own default, which is X25519. */
const opensslDefaults = { OPENSSL_CONF: "/dev/null" };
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

/** The environment that makes a server use TLS, with a new P-256 certificate. */
export async function tlsFor(t) {
  const { cert, key } = await certify(t);
  return { MARIENBAD_TLS_CERT: cert, MARIENBAD_TLS_KEY: key, TLS_CERT: cert, TLS_KEY: key, ...opensslDefaults };
}

export async function startOurs(t, flags = ["--no-rate-limits"], env = {}) {
  const server = await Server.start(t, flags, { database: join(onDisk(t), "bench.db"), wrapper: serverCore, env });
  return Object.assign(server, { tls: "TLS_CERT" in env });
}

/** Three nodes with their default limits. They share the server's core, and PostgreSQL and NATS share the load's. */
export async function startThreeNodes(t) {
  const { nodes, postgres, nats } = await startCluster(t, undefined, [], true);
  const pin = (core, pid) => output(t, core[0], ["--all-tasks", "--pid", ...core.slice(1), pid]);
  const backends = await postgres.sql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
  for (const pid of [...backends.split("\n"), postgres.process.child.pid, nats.process.child.pid])
    await pin(loadCore, pid);
  for (const { pid } of nodes) await pin(serverCore, pid);
  return nodes;
}

export async function start(t, name, env = {}) {
  if (name.startsWith("marienbad")) return Object.assign(await startOurs(t, undefined, env), { dialect: name });
  const peer = join(repository, "tests/bench/peers", `${name.replace(".io", "")}.js`);
  const runtime = name.endsWith("bun") ? bunProgram : process.execPath;
  const [command, ...args] = [
    ...serverCore,
    ...(name === "floor" ? [program("bench-floor"), stateBytes] : [runtime, peer, await freePort()]),
  ];
  const started = new Process(t, command, args, {
    env: { NODE_ENV: "production", DO_NOT_TRACK: "1", DATABASE: join(onDisk(t), "bench.db"), ...env },
    lastSignal: "SIGKILL",
  });
  const [, port] = await started.prints(/listening on http:\/\/.*:(\d+)/);
  const dialect = /^ws$|bun$/.test(name) ? "marienbad" : name;
  return { port, pid: started.child.pid, dialect, tls: "TLS_CERT" in env };
}

/** Starts the load generator. `wrapper` is a command that it runs under. */
export function startLoad(t, { port, pid, dialect = "marienbad", tls }, flags, wrapper = []) {
  const target = ["--pid", pid, "--dialect", dialect, ...(tls ? ["--tls"] : []), "--port", port];
  const [command, ...args] = [...loadCore, ...wrapper, program("marienbad-load"), ...flags, ...target].flat();
  return new Process(t, command, args, { env: opensslDefaults });
}

export async function reportOf(generator) {
  assert.equal(await generator.status(600), 0, generator.stderr);
  return JSON.parse(generator.stdout);
}

export const load = (...args) => reportOf(startLoad(...args));

/** Measures the latency of moves in a hundred rooms that are unrelated to the server's other load. */
export const otherRooms = async (t, server, flags, rate = 1000) =>
  (await load(t, server, ["--rooms", 100, "--rate", rate, ...flags], realTimePriority)).everyone_ms;
