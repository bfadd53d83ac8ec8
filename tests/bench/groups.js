// The workloads for groups: tournaments, the lobby, and games by days.

import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { autoplay } from "../support/entrants.js";
import { until } from "../support/processes.js";
import { startOurs } from "./contenders.js";

const cpuMs = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
const cpuMsOfAllThreads = (pid) => {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
};

async function cpuPercent(server, seconds, measure = cpuMsOfAllThreads) {
  const before = measure(server.pid);
  await pause(seconds * 1000);
  return (measure(server.pid) - before) / (seconds * 10);
}

/** Connects `count` guests. They discard the messages that they receive, to save this process's memory. */
async function crowdOf(server, count, prepare) {
  const peers = [];
  while (peers.length < count) {
    const batch = Array.from({ length: Math.min(100, count - peers.length) }, async () => {
      const peer = await server.guest("Guest");
      await prepare(peer);
      peer.inbox.push = peer.sent.push = () => 0;
      return peer;
    });
    peers.push(...(await Promise.all(batch)));
  }
  return peers;
}

async function tournamentOf(server, entrants, terms) {
  const organiser = await server.guest("Organiser");
  const { tournament } = await organiser.must("open_tournament", { title: "Bench", ...terms });
  const peers = await crowdOf(server, entrants, (peer) => autoplay(peer, 1000).must("enter", { tournament }));
  return { peers, start: () => organiser.must("start", { tournament }) };
}

const arena = (entrants) => ({
  title: `An arena of ${entrants.toLocaleString("en")}`,
  servers: ["marienbad"],
  async measure(t, name, { seconds, scale }) {
    const server = await startOurs(t);
    await (
      await tournamentOf(server, Math.ceil(entrants * scale), { system: "arena", minutes: 10, break_ms: 1000 })
    ).start();
    await pause(4000 * seconds); // Long enough for a match to end, and for the next to be drawn.
    return { "CPU, % of a core": await cpuPercent(server, 3 * seconds) };
  },
});

export const groups = {
  arena: arena(2000),
  club: arena(200),

  swiss: {
    title: "A Swiss of 2,000",
    servers: ["marienbad"],
    async measure(t, name, { scale }) {
      const { peers, start } = await tournamentOf(await startOurs(t), 2000 * scale, { system: "swiss", rounds: 5 });
      const began = performance.now();
      await start();
      await until(() => peers.every(({ room }) => room));
      return { "from start until the last is in their room, ms": performance.now() - began };
    },
  },

  lobby: {
    title: "5,000 following the lobby",
    servers: ["marienbad"],
    async measure(t, name, { scale }) {
      const server = await startOurs(t);
      await crowdOf(server, 50, (peer) => peer.must("create", { public: true, bot: "easy", first: 0 }));
      const peers = await crowdOf(server, 5000 * scale, (peer) => peer.must("lobby"));
      // Each guest pings every 40 s, as the page does.
      let next = 0;
      const pings = setInterval(() => peers[next++ % peers.length].ask("ping"), 40000 / peers.length);
      const percent = await cpuPercent(server, 20 * scale);
      clearInterval(pings);
      return { "CPU while nothing changes, % of a core": percent };
    },
  },

  days: {
    title: "100,000 games by days",
    servers: ["marienbad"],
    async measure(t, name, { scale }) {
      const server = await startOurs(t);
      const open = async (count) => {
        const host = await server.guest("Host");
        await Promise.all(
          Array.from({ length: count }, () => host.must("create", { bot: "easy", first: 0, days_per_move: 3 })),
        );
        host.socket.close();
      };
      const idle = async () => cpuPercent(await server.restart(), 10 * scale, cpuMs);
      await open(1);
      const one = await idle();
      await Promise.all(Array.from({ length: 333 }, () => open(300 * scale)));
      return { "idle CPU, % of a core": await idle(), "the same with one game": one };
    },
  },
};
