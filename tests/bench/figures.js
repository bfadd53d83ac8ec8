// Timing helpers, and a process's resource use as the kernel reports it.

import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

export const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];
export const residentMiB = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

export async function millisecondsOf(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** Times `count` calls of `action`, pausing for `gap` milliseconds between calls. */
export async function timings(count, action, gap = 0) {
  const samples = [];
  while (samples.length < count) {
    samples.push(await millisecondsOf(action));
    if (gap) await pause(gap);
  }
  return samples;
}
