// What is measured. Each workload runs once for one server, and returns its figures by name.

import assert from "node:assert/strict";
import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { startNats, startPostgres } from "../support/engines.js";
import { output, until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { idlePriority, load, onDisk, otherRooms, start, startOurs } from "./contenders.js";
import { millisecondsOf, quantile, residentMiB, timings } from "./figures.js";
import { groups } from "./groups.js";
import { growth } from "./growth.js";
import { neighbours } from "./neighbours.js";
import { sshVisitors } from "./ssh.js";
import { tlsWorkloads } from "./tls.js";
import { cpuRatio } from "./turns.js";

const everyone = ["marienbad", "floor", "bun", "durable-bun", "ws", "colyseus", "boardgame.io"];

async function diskSyncs(t) {
  const file = openSync(join(onDisk(t), "probe"), "w");
  let page = 0;
  const samples = await timings(3000, () => {
    writeSync(file, Buffer.alloc(4096, page), 0, 4096, (page++ % 1000) * 4096);
    fdatasyncSync(file);
  });
  closeSync(file);
  return samples.slice(1000); // Keep only the overwrites, since a write-ahead log mostly overwrites.
}

async function flatOut(t, name, { seconds }, rooms) {
  const report = await load(t, await start(t, name), [
    "--rooms",
    rooms,
    "--seconds",
    seconds,
    "--warm-up",
    seconds / 2,
  ]);
  return {
    "CPU a move, µs": report.cpu_us_per_move,
    "moves a second": report.moves_per_second,
    "memory added, MiB": (report.rss_kib - report.rss_before_kib) / 1024,
  };
}

async function restartTime(server) {
  await server.process.stop();
  return millisecondsOf(() => server.start());
}

/** `scale` shrinks the sizes, for a run that only shows that the benchmark works. */
export const workloads = {
  flat: {
    title: "500 rooms, flat out",
    servers: everyone,
    measure: (t, name, options) => flatOut(t, name, options, 500 * options.scale),
  },

  turns: {
    title: "Taking turns",
    servers: everyone,
    async measure(t, name, { seconds, scale }) {
      const ratioTo = (rooms) => cpuRatio(t, ["marienbad", rooms * scale], [name, 500 * scale], 2 * seconds);
      return name === "marienbad"
        ? { "CPU a move at 5,000 rooms over that at 500": await ratioTo(5000) }
        : { "our CPU a move over theirs": await ratioTo(500) };
    },
  },

  ssh: sshVisitors,

  inbox: {
    title: "Inboxes",
    servers: ["marienbad"],
    async measure(t, _name, { seconds, scale }) {
      const mostFiles = Number(await output(t, "sh", ["-c", "ulimit -Hn"]));
      const rooms = Math.min(25000 * scale, Math.floor(mostFiles / 2) - 250);
      const flags = ["--spectators", 0, "--own-addresses"];
      const ratio = await cpuRatio(t, ["marienbad-inbox", rooms], ["marienbad", rooms], 2 * seconds, flags);
      const ada = await (await startOurs(t)).guest("Ada");
      for (let game = 0; game < 20; game++) await ada.must("create", { bot: "easy", first: 0, days_per_move: 3 });
      const answers = await timings(2000 * scale, () => ada.must("inbox"));
      return {
        "players online": 2 * rooms,
        "CPU a move if all follow theirs, over that if none does": ratio,
        "answer with 20 games p50, ms": quantile(answers, 0.5),
        "answer with 20 games p99, ms": quantile(answers, 0.99),
      };
    },
  },

  cards: {
    title: "A card that is not cached",
    servers: ["marienbad"],
    async measure(t, _name, { scale }) {
      const server = await startOurs(t);
      const ada = await server.guest("Ada");
      const figures = {};
      for (const [board, count, longest] of [
        ["4 rows of up to 15", 4, 15],
        ["12 rows of up to 99", 12, 99],
      ]) {
        const boards = new Set();
        while (boards.size < 300 * scale)
          boards.add(Array.from({ length: count }, () => 1 + Math.floor(longest * Math.random())).join());
        const rooms = [];
        for (const rows of boards)
          rooms.push((await ada.must("create", { rules: { rows: rows.split(",").map(Number) } })).room);
        const fetchNext = async () => {
          const response = await server.get(`/r/${rooms.pop()}/card.png`, { connection: "keep-alive" });
          assert.equal(response.status, 200);
          await response.arrayBuffer();
        };
        const samples = await timings(rooms.length, fetchNext);
        figures[`${board}: p50, ms`] = quantile(samples, 0.5);
        figures[`${board}: p99, ms`] = quantile(samples, 0.99);
      }
      return figures;
    },
  },

  paced: {
    title: "2,000 moves a second",
    servers: everyone,
    async measure(t, name, { seconds, scale }) {
      const report = await load(t, await start(t, name), [
        "--rooms",
        500 * scale,
        "--rate",
        2000,
        "--seconds",
        seconds,
        "--warm-up",
        seconds / 2,
      ]);
      const syncs = name === "marienbad" && (await diskSyncs(t));
      return {
        "latency p50, ms": report.everyone_ms.p50,
        "latency p99, ms": report.everyone_ms.p99,
        "CPU a move, µs": report.cpu_us_per_move,
        ...(syncs && { "disk sync p50, ms": quantile(syncs, 0.5), "disk sync p99, ms": quantile(syncs, 0.99) }),
      };
    },
  },

  many: {
    title: "5,000 rooms, flat out",
    servers: ["marienbad", "floor"],
    measure: (t, name, options) => flatOut(t, name, options, 5000 * options.scale),
  },

  idle: {
    title: "10,000 idle connections",
    servers: everyone.filter((name) => name !== "floor"),
    async measure(t, name, { scale }) {
      // Marienbad is measured for a whole ping interval, so that the cost of its pings is included.
      const flags = ["--rooms", Math.ceil(3333 * scale), "--idle", "--seconds", name === "marienbad" ? 20 * scale : 1];
      const report = await load(t, await start(t, name), flags);
      return {
        "memory each, KiB": (report.rss_kib - report.rss_before_kib) / report.connections,
        ...(name === "marienbad" && { "CPU, % of a core": report.cpu_percent }),
      };
    },
  },

  ebb: {
    title: "12,000 players who come and go",
    servers: ["marienbad"],
    async measure(t, name, { seconds, scale }) {
      const server = await startOurs(t);
      const flags = ["--rooms", 6000 * scale, "--spectators", 0, "--rate", 2000, "--seconds", seconds];
      const report = await load(t, server, flags);
      await pause(60000 * scale);
      return {
        "memory at the start, MiB": report.rss_before_kib / 1024,
        "memory with them, MiB": report.rss_kib / 1024,
        "memory a minute after, MiB": residentMiB(server.pid),
      };
    },
  },

  crowd: {
    title: "5,000 spectators",
    servers: ["marienbad", "floor"],
    async measure(t, name, { seconds, scale }) {
      const server = await start(t, name);
      // The two load generators share a core. The crowd's runs at idle priority, so that it cannot add to the latency
      // that the other measures.
      const others = (firstRoom, warmUp) =>
        otherRooms(t, server, ["--seconds", seconds, "--warm-up", warmUp, "--first-room", firstRoom]);
      const crowd = (firstRoom, length, wrapper) =>
        load(
          t,
          server,
          ["--rooms", 1, "--spectators", 5000 * scale, "--rate", 4, "--seconds", length, "--first-room", firstRoom],
          wrapper,
        );
      const [quiet, alone] = [await others(1000, 1), await crowd(0, seconds)];
      const [beside] = await Promise.all([others(2000, 4 * scale + 1), crowd(1, seconds + 4 * scale, idlePriority)]);
      return {
        "the opponent has it, ms": alone.opponent_ms.p50,
        "the last has it, ms": alone.everyone_ms.p50,
        "other rooms' p99 without them, ms": quiet.p99,
        "other rooms' p99 beside them, ms": beside.p99,
      };
    },
  },

  rooms: {
    title: "100,000 open rooms",
    servers: ["marienbad"],
    async measure(t, name, { scale }) {
      const server = await startOurs(t);
      const open = async (count) => {
        const host = await server.guest("Host");
        host.onMessage = () => (host.inbox.length = 0);
        await Promise.all(
          Array.from({ length: count }, () => host.must("create", { public: true, bot: "easy", first: 0 })),
        );
      };
      const pageTime = async () => {
        const reader = await server.guest("Reader");
        return quantile(await timings(300, () => reader.must("list")), 0.5);
      };
      await open(100);
      const few = await pageTime();
      await Promise.all(Array.from({ length: 333 }, () => open(300 * scale)));
      return {
        "restart, ms": await restartTime(server),
        "a page of the list, ms": await pageTime(),
        "the same with 100 rooms, ms": few,
      };
    },
  },

  history: {
    title: "A million games stored",
    servers: ["marienbad"],
    async measure(t, name, { scale }) {
      const server = await startOurs(t);
      const [ada] = await server.game();
      await ada.must("resign");
      const empty = {
        "restart with one game, ms": await restartTime(server),
        "memory with one game, MiB": residentMiB(server.pid),
      };
      await server.process.stop();
      // Fill the table with copies of Ada's game. She is a player in one copy in a thousand.
      const copies = `WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ${1e6 * scale})
        INSERT INTO games (code, game, seat0, seat1, finished, state)
        SELECT abs(random() % (1 << 40)), i, iif(i % 1000 = 0, seat0, i % 50000), i % 49999, finished, state FROM n, (SELECT * FROM games LIMIT 1)`;
      await output(t, "sqlite3", [server.database, `PRAGMA cache_size = -500000; ${copies}`], { seconds: 600 });
      const full = { "restart, ms": await restartTime(await server.start()), "memory, MiB": residentMiB(server.pid) };
      const reader = await server.again(ada);
      return {
        ...full,
        ...empty,
        "a page of history, ms": quantile(await timings(100, () => reader.must("history")), 0.5),
      };
    },
  },

  ...tlsWorkloads,
  ...growth,
  ...groups,
  ...neighbours,

  cluster: {
    title: "Nodes on PostgreSQL and NATS",
    servers: ["marienbad"],
    async measure(t, name, { seconds }) {
      const [postgres, nats] = [await startPostgres(t), await startNats(t)];
      const [a, b, c] = await Promise.all(
        [1, 2, 3].map(() => Server.start(t, ["--bus", nats.url, "--no-rate-limits"], { database: postgres.url })),
      );
      const roundTrips = async (bensNode) => {
        const [ada, ben] = await a.game({ rules: { rows: Array(12).fill(99) } }, bensNode);
        const samples = [];
        for (let ply = 0; ply < 1000; ply++)
          samples.push(await millisecondsOf(() => (ply % 2 ? ben : ada).must("move", { row: ply % 12, take: 1 })));
        return quantile(
          samples.filter((_, ply) => ply % 2),
          0.5,
        );
      };
      const outage = async (owner, signal) => {
        const [, ben] = await owner.game({ first: 1 }, c);
        owner.process.child.kill(signal);
        await owner.process.status();
        return millisecondsOf(() =>
          until(async () => (await ben.ask("move", { row: 0, take: 1, game: 1, ply: 0 })).type === "ok"),
        );
      };
      const figures = { "a local move, ms": await roundTrips(a), "a forwarded move, ms": await roundTrips(b) };
      for (const [where, port] of [
        ["all local", [a.port]],
        ["one member on each node", [a.port, b.port, c.port]],
      ]) {
        const report = await load(t, { port, pid: a.pid }, ["--rooms", 500, "--seconds", seconds]);
        Object.assign(figures, {
          [`owner's CPU a move, ${where}, µs`]: report.cpu_us_per_move,
          [`moves a second, ${where}`]: report.moves_per_second,
        });
      }
      return {
        ...figures,
        "playable after SIGTERM, ms": await outage(a, "SIGTERM"),
        "playable after SIGKILL, ms": await outage(b, "SIGKILL"),
      };
    },
  },
};
