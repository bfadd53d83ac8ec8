// Runs the workloads, interleaved and repeated, and prints medians and ranges.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { quantile } from "./figures.js";
import { neighbours } from "./neighbours.js";
import { workloads } from "./workloads.js";

const allServers = "marienbad,three-nodes,floor,bun,durable-bun,ws,colyseus,boardgame.io";
const usage = `scripts/bench [--only ${Object.keys(workloads)},beside] [--servers ${allServers}]
              [--repeats 3] [--seconds 5] [--scale 1] [--json build/bench.json]`;
const text = (value) => ({ type: "string", default: value });
const defaults = {
  only: text(Object.keys(workloads).join()),
  servers: text(allServers),
  repeats: text("3"),
  seconds: text("5"),
  scale: text("1"),
  json: text("build/bench.json"),
  help: { type: "boolean" },
};
const { values } = parseArgs({ options: defaults });
const only = values.only.split(",").flatMap((word) => (word === "beside" ? Object.keys(neighbours) : word));
const servers = values.servers.split(",");
const options = { seconds: Number(values.seconds), scale: Number(values.scale) };
if (
  values.help ||
  !only.every((key) => key in workloads) ||
  !(options.seconds > 0 && options.scale > 0 && values.repeats > 0)
) {
  console.log(usage);
  process.exit(values.help ? 0 : 2);
}

/** Calls `action` with a stand-in for a test context, and then stops every process that `action` started. */
async function withCleanup(action) {
  let cleanUp;
  try {
    return await action({ after: (hook) => (cleanUp = hook) });
  } finally {
    await cleanUp?.();
  }
}

const results = {};
for (let repeat = 1; repeat <= values.repeats; repeat++) {
  for (const { title, servers: able, measure } of only.map((key) => workloads[key])) {
    for (const name of servers.filter((each) => able.includes(each))) {
      console.error(`${repeat}/${values.repeats} ${title}: ${name}`);
      for (const [figure, value] of Object.entries(await withCleanup((t) => measure(t, name, options)))) {
        const cell = ((results[`${title}: ${figure}`] ??= {})[name] ??= { runs: [] });
        cell.runs.push(value);
        Object.assign(cell, {
          median: quantile(cell.runs, 0.5),
          min: Math.min(...cell.runs),
          max: Math.max(...cell.runs),
        });
      }
    }
  }
}

const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");
const show = (cell) => (cell ? `${rounded(cell.median)} (${rounded(cell.min)}–${rounded(cell.max)})` : "");
const rows = [
  ["Median (range)", ...servers],
  ...Object.entries(results).map(([label, cells]) => [label, ...servers.map((name) => show(cells[name]))]),
];
const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
rows.splice(
  1,
  0,
  widths.map((width) => "-".repeat(width)),
);
for (const row of rows) console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
writeFileSync(
  values.json,
  JSON.stringify(
    { machine: `${cpus().length} × ${cpus()[0].model}`, node: process.version, ...options, results },
    null,
    2,
  ),
);
