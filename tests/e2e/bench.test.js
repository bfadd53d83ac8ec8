// Keeps the benchmark working. It asserts no timing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { startRelay } from "../support/engines.js";
import { output, program, repository, run, scratch } from "../support/processes.js";
import { Server } from "../support/server.js";

test("the benchmark runs against Marienbad and reports every figure", async (t) => {
  const json = join(scratch(t), "bench.json");
  const flags =
    "--only flat,turns,ssh,inbox,cards,paced,idle,crowd,rooms,history,club,swiss,lobby,days,ebb,growth,words,tls,reconnects,beside --servers marienbad,floor --repeats 1 --seconds 0.5 --scale 0.02".split(
      " ",
    );
  const env = { MARIENBAD_BIN: program("") };
  await output(t, process.execPath, [join(repository, "tests/bench/main.js"), ...flags, "--json", json], {
    env,
    seconds: 300,
  });
  const { "Taking turns: our CPU a move over theirs": ratios, ...ours } = JSON.parse(
    readFileSync(json, "utf8"),
  ).results;
  const figures = Object.values(ours);
  assert.ok(figures.length > 15 && figures.every(({ marienbad }) => Number.isFinite(marienbad.median)));
  assert.ok([ratios.floor, ...figures.flatMap(Object.values)].every(({ median }) => Number.isFinite(median)));
});

test("the load generator fails a run in which a state is wrong", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const port = await startRelay(t, server.port, () => ({
    down: (chunk) => chunk.replace(/"ply":2,"rows":\[\d/, '"ply":2,"rows":[9'),
  }));
  const { status, stderr } = await run(t, program("marienbad-load"), ["--port", port, "--rooms", 2]);
  assert.equal(status, 1);
  assert.match(stderr, /wrong state/);
});
