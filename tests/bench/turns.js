// Compares two servers on a machine whose speed drifts from second to second, as a virtual machine's does. The servers
// run in alternating time slices, each with its load generator, so that the drift affects both alike.

import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { until } from "../support/processes.js";
import { reportOf, start, startLoad } from "./contenders.js";

/** Shorter slices track the drift better, but each starts with cold caches, which favours the slower server. */
const sliceMilliseconds = 1000;
const isStopped = (pid) => /^State:\s+T/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));

/**
 * Returns the CPU time per move of `one` divided by that of `another`, both at full load. Each argument is
 * `[server, rooms, environment]`, and is measured for `seconds` in total.
 */
export async function cpuRatio(t, one, another, seconds, moreFlags = []) {
  const flags = ["--seconds", 2 * seconds, "--warm-up", seconds, "--stop-when-ready", ...moreFlags];
  const pairs = [];
  for (const [name, rooms, env] of [one, another]) {
    const server = await start(t, name, env);
    const generator = startLoad(t, server, ["--rooms", rooms, ...flags]);
    await until(() => !generator.running || isStopped(generator.child.pid), "the rooms to be set up", 600);
    process.kill(server.pid, "SIGSTOP");
    pairs.push({ server, generator });
  }
  // A generator ends by itself, with a report or with an error.
  while (pairs.some(({ generator }) => generator.running)) {
    for (const { server, generator } of pairs.filter((pair) => pair.generator.running)) {
      const signalBoth = (signal) => process.kill(server.pid, signal) && generator.child.kill(signal);
      signalBoth("SIGCONT");
      await pause(sliceMilliseconds);
      signalBoth("SIGSTOP");
    }
  }
  const [first, second] = await Promise.all(pairs.map(({ generator }) => reportOf(generator)));
  return first.cpu_us_per_move / second.cpu_us_per_move;
}
