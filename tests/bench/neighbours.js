// Measures how much each abusive load in noise.js slows other people's moves, on a server with its default limits.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { Process, until } from "../support/processes.js";
import { idlePriority, loadCore, otherRooms, startOurs, startThreeNodes } from "./contenders.js";
import { quantile, residentMiB, sendQueuesMiB, timings } from "./figures.js";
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
  servers: ["marienbad", "three-nodes"],
  async measure(t, name, { seconds, scale }) {
    const nodes = name === "three-nodes" ? await startThreeNodes(t) : [await startOurs(t, [])];
    const [server] = nodes;
    const target = { port: nodes.map(({ port }) => port), pid: server.pid };
    // A move on three nodes passes through five programs, which two cores could not do a thousand times a second.
    const rate = nodes.length > 1 ? 200 : 1000;
    const { token } = (await server.guest("Other")).welcome;
    const others = async (length) => ({
      ...(await otherRooms(t, target, ["--seconds", length, "--warm-up", scale, "--own-addresses"], rate)),
      hello: noise === "history" && (await helloTime(server, token)),
    });
    const length = seconds * (noises[noise].lengthFactor ?? 1);
    const quiet = await others(length);
    const urls = nodes.map(({ url }) => url).join();
    const [command, ...args] = [...loadCore, ...idlePriority, process.execPath, noiseProgram, noise, urls, scale];
    const maker = new Process(t, command, args, { lastSignal: "SIGKILL" });
    await until(() => !maker.running || maker.stdout.includes("ready"), "the noise to begin", 300);
    await pause(1000 * scale);
    const peaks = { memory: 0, queues: 0 };
    const notePeaks = () => {
      peaks.memory = Math.max(peaks.memory, residentMiB(server.pid));
      peaks.queues = Math.max(peaks.queues, sendQueuesMiB(server.port));
    };
    const watching = noise === "stalled" && setInterval(notePeaks, 500 * scale);
    const loud = await others(length).finally(() => clearInterval(watching));
    assert.ok(maker.running, maker.stderr);
    return {
      "others' p50 over quiet": loud.p50 / quiet.p50,
      "others' p99 over quiet": loud.p99 / quiet.p99,
      ...(quiet.hello && { "others' hello over quiet": loud.hello / quiet.hello }),
      ...(watching && { "peak memory, MiB": peaks.memory, "peak of the send queues, MiB": peaks.queues }),
    };
  },
});

export const neighbours = Object.fromEntries(Object.keys(noises).map((noise) => [`beside-${noise}`, beside(noise)]));
