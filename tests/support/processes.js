// Programs that a test starts. Each is ended, by its own process id, when that test is over.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const program = (name) => resolve(repository, process.env.MARIENBAD_BIN ?? "build/bin", name);
export const sanitized = Boolean(process.env.MARIENBAD_SANITIZE);
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^MARIENBAD_|_proxy$/i.test(name)),
);

/** Polls `condition` until it returns a truthy value, and returns that value. The timeout only catches hangs. */
export async function until(condition, what = condition, seconds = 45) {
  const deadline = performance.now() + seconds * 1000;
  for (let wait = 2; ; wait = Math.min(wait * 1.5, 25)) {
    const found = await condition();
    if (found) return found;
    assert.ok(
      performance.now() < deadline,
      `gave up waiting for ${typeof what === "function" && what !== condition ? what() : what}`,
    );
    await pause(wait);
  }
}

const cleanups = new WeakMap();

/** Runs `action` when the test ends. Actions run in reverse order of registration. */
export function finallyDo(t, action) {
  if (!cleanups.has(t)) {
    cleanups.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const each of cleanups.get(t).reverse())
        await Promise.resolve()
          .then(each)
          .catch((why) => failures.push(why));
      if (failures.length > 0) throw failures[0];
    });
  }
  cleanups.get(t).push(action);
}

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "marienbad-"));
  finallyDo(t, () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Returns a listening server, or null if the port or socket name is taken. */
function tryToListen(...address) {
  const listener = createServer().listen(...address);
  return once(listener, "listening").then(
    () => listener.unref(),
    () => null,
  );
}

/**
 * Reserves a port for this process, even while the server that uses it is down. The port is below Linux's ephemeral
 * range, and an abstract socket named after the port keeps other test processes off it until this process exits.
 */
export function freePort() {
  return until(async () => {
    const port = randomInt(20000, 32768);
    const reservation = await tryToListen(`\0marienbad-test-port-${port}`);
    const probe = reservation && (await tryToListen(port, "127.0.0.1"));
    if (!probe) return null;
    await once(probe.close(), "close");
    return port;
  }, "a free port");
}

/** A seeded generator of whole numbers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => Math.floor((state = (state * 48271) % 2147483647) / 7) % bound;
}

export class Process {
  stdout = "";
  stderr = "";
  running = true;

  constructor(t, command, args, { env = {}, input, lastSignal = "SIGTERM", ...options } = {}) {
    this.child = spawn(command, args.map(String), { env: { ...inherited, ...env }, ...options });
    this.child.stdout.setEncoding("utf8").on("data", (text) => (this.stdout += text));
    this.child.stderr.setEncoding("utf8").on("data", (text) => (this.stderr += text));
    this.child.stdin.on("error", () => {});
    if (input !== undefined) this.child.stdin.end(input);
    this.exited = once(this.child, "close").then(([status, signal]) => {
      this.running = false;
      return status ?? signal;
    });
    finallyDo(t, async () => {
      this.thaw();
      await this.stop(lastSignal);
      assert.doesNotMatch(this.stderr, /Sanitizer|runtime error|terminate called|Assertion/);
    });
  }

  /** Waits for the output to match, and returns the match. */
  prints(pattern) {
    const output = () => this.stdout + this.stderr;
    return until(
      () => {
        assert.ok(this.running || pattern.test(output()), `ended without printing ${pattern}:\n${output()}`);
        return pattern.exec(output());
      },
      () => `${pattern} in:\n${output()}`,
    );
  }

  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  /** Waits for the end, and returns the exit status or the signal. */
  async status(seconds) {
    await until(
      () => !this.running,
      () => `the end of a program that printed:\n${this.stdout}${this.stderr}`,
      seconds,
    );
    return this.exited;
  }

  /** Suspends the program. Its threads can run for a moment after the signal, so this waits until all have stopped. */
  freeze() {
    this.child.kill("SIGSTOP");
    return until(() => this.isFrozen());
  }

  isFrozen() {
    const threads = `/proc/${this.child.pid}/task`;
    const isStopped = (thread) => /^State:\s+T/m.test(readFileSync(`${threads}/${thread}/status`, "utf8"));
    return readdirSync(threads).every(isStopped);
  }

  thaw() {
    this.child.kill("SIGCONT");
  }

  stop(signal = "SIGTERM") {
    this.child.kill(signal);
    return this.status();
  }
}

/** Runs a program to its end. */
export async function run(t, command, args, options = {}) {
  const child = new Process(t, command, args, { input: "", ...options });
  return { status: await child.status(options.seconds), stdout: child.stdout, stderr: child.stderr };
}

/** Runs a program that must succeed, and returns what it printed. */
export async function output(t, command, args, options) {
  const { status, stdout, stderr } = await run(t, command, args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}
