// Visitors who come through the ssh gateway and stay in the lobby.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Gateway } from "../support/gateway.js";
import { Server } from "../support/server.js";
import { onDisk } from "./contenders.js";
import { millisecondsOf, quantile } from "./figures.js";

/** The process and all its descendants. */
function family(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  return [pid, ...children.flatMap(family)];
}

function privateMiB(pid) {
  const sizes = readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").matchAll(/^Private_\w+: +(\d+)/gm);
  return [...sizes].reduce((total, [, kib]) => total + kib / 1024, 0);
}

export const sshVisitors = {
  title: "200 ssh visitors",
  servers: ["marienbad"],
  async measure(t, _name, { scale }) {
    const server = await Server.start(t, ["--trusted-proxy", "127.0.0.1", "--house-tables", "medium,perfect"], {
      database: join(onDisk(t), "bench.db"),
    });
    const gateway = await Gateway.start(t, server);
    const count = Math.ceil(200 * scale);
    const waits = [];
    while (waits.length < count) {
      const visitor = { key: gateway.newKey(), from: `127.0.1.${1 + (waits.length % 20)}`, options: ["-tt"] };
      const firstScreen = async () => {
        const ssh = gateway.open("", visitor, { env: { TERM: "xterm-256color" } });
        while (!ssh.stdout.includes("The medium house table"))
          await once(ssh.child.stdout, "data", { signal: AbortSignal.timeout(30000) });
      };
      waits.push(await millisecondsOf(firstScreen));
    }
    const memory = family(gateway.process.child.pid).reduce((total, pid) => total + privateMiB(pid), 0);
    return {
      "private memory each, MiB": memory / count,
      "first screen p50, ms": quantile(waits, 0.5),
      "first screen p99, ms": quantile(waits, 0.99),
    };
  },
};
