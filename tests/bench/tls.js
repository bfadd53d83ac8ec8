// The workloads for a server that does TLS itself. The load generator uses TLS 1.3 with X25519, and never resumes.

import { idlePriority, load, otherRooms, start, startOurs, tlsFor } from "./contenders.js";
import { cpuRatio } from "./turns.js";

export const tlsWorkloads = {
  tls: {
    title: "With TLS",
    servers: ["marienbad", "bun", "durable-bun"],
    async measure(t, name, { seconds, scale }) {
      const tls = await tlsFor(t);
      const flags = ["--rooms", Math.ceil(1667 * scale), "--idle", "--seconds", 1, "--warm-up", 12 * scale];
      const idle = await load(t, await start(t, name, tls), flags);
      const sides = ["marienbad", name].map((each) => [each, 500 * scale, tls]);
      return {
        "memory for each of 5,000 idle connections, KiB": (idle.rss_kib - idle.rss_before_kib) / idle.connections,
        "5,000 connect and enter their rooms, s": idle.set_up_seconds,
        ...(name !== "marienbad" && { "our CPU a move over theirs": await cpuRatio(t, ...sides, 2 * seconds) }),
      };
    },
  },

  reconnects: {
    title: "With TLS, while 5,000 players connect",
    servers: ["marienbad"],
    async measure(t, name, { seconds, scale }) {
      const server = await startOurs(t, [], await tlsFor(t));
      const others = () => otherRooms(t, server, ["--seconds", seconds, "--warm-up", scale, "--own-addresses"]);
      const quiet = await others();
      const flags = ["--rooms", 2500 * scale, "--spectators", 0, "--idle", "--own-addresses", "--first-room", 1000];
      let measuring = true;
      const keepComing = async () => {
        while (measuring) await load(t, server, [...flags, "--seconds", 0.1, "--warm-up", 0], idlePriority);
      };
      const [loud] = await Promise.all([others().finally(() => (measuring = false)), keepComing()]);
      return { "others' p50 over quiet": loud.p50 / quiet.p50, "others' p99 over quiet": loud.p99 / quiet.p99 };
    },
  },
};
