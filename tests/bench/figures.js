// Timing helpers, and a process's resource use as the kernel reports it.

import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

export const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];
export const residentMiB = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

/** The bytes that wait in the kernel's send queues for the sockets of a server on 127.0.0.1. */
export function sendQueuesMiB(port) {
  const sockets = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .map((line) => line.trim().split(/[\s:]+/));
  const own = sockets.filter((fields) => parseInt(fields[2], 16) === Number(port));
  return own.reduce((sum, fields) => sum + parseInt(fields[6], 16), 0) / 2 ** 20;
}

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
