// Measures how much each abusive load in noise.js slows other people's moves, on a server with its default limits.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { Process, until } from "../support/processes.js";
import { idlePriority, loadCore, otherRooms, startOurs } from "./contenders.js";
import { quantile, timings } from "./figures.js";
import { noiseProgram, noises } from "./noise.js";

async function helloTime(server, token) {
  const peers = await Promise.all(Array.from({ length: 60 }, () => server.connect()));
  const unused = [...peers];
  const samples = await timings(peers.length, () => unused.pop().hello({ token }), 10);
  for (const { socket } of peers) socket.close();
  return quantile(samples, 0.5);
}

const beside = (noise) => ({
  title: `Beside ${noises[noise].title}`,
  servers: ["marienbad"],
  async measure(t, name, { seconds, scale }) {
    const server = await startOurs(t, []);
    const { token } = (await server.guest("Other")).welcome;
    const others = async () => ({
      ...(await otherRooms(t, server, ["--seconds", seconds, "--warm-up", scale, "--own-addresses"])),
      hello: noise === "history" && (await helloTime(server, token)),
    });
    const quiet = await others();
    const [command, ...args] = [...loadCore, ...idlePriority, process.execPath, noiseProgram, noise, server.url, scale];
    const maker = new Process(t, command, args, { lastSignal: "SIGKILL" });
    await until(() => !maker.running || maker.stdout.includes("ready"), "the noise to begin", 300);
    await pause(1000 * scale);
    const loud = await others();
    assert.ok(maker.running, maker.stderr);
    return {
      "others' p50 over quiet": loud.p50 / quiet.p50,
      "others' p99 over quiet": loud.p99 / quiet.p99,
      ...(quiet.hello && { "others' hello over quiet": loud.hello / quiet.hello }),
    };
  },
});

export const neighbours = Object.fromEntries(Object.keys(noises).map((noise) => [`beside-${noise}`, beside(noise)]));
