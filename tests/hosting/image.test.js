// The real Dockerfile, built and run by buildah. Its base is made from a bare Debian 12, so no registry is needed.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { freePort, output, Process, repository, run, scratch } from "../support/processes.js";
import { slow } from "../support/roots.js";
import { Server } from "../support/server.js";

/** The program that buildah has started through its helpers. buildah does not pass signals on to it. */
function innermost(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  const child = parseInt(threads.map((each) => readFileSync(`/proc/${pid}/task/${each}/children`, "utf8")).join(""));
  return child ? innermost(child) : pid;
}

test("the image", async (t) => {
  const folder = scratch(t);
  const storage = ["--root", join(folder, "images"), "--runroot", join(folder, "run"), "--storage-driver", "vfs"];
  const env = { BUILDAH_ISOLATION: "chroot" };
  const buildah = async (...words) =>
    (await output(t, "buildah", [...storage, ...words], { env, cwd: repository, ...slow })).trim();

  await output(t, "mmdebstrap", ["--quiet", "--variant=minbase", "bookworm", join(folder, "base.tar")], slow);
  const base = await buildah("from", "scratch");
  await buildah("add", base, join(folder, "base.tar"), "/");
  await buildah("commit", base, "debian:bookworm-slim");
  await buildah("build", "--pull-never", "--format", "docker", "-f", "docker/Dockerfile", "-t", "marienbad", ".");
  const { config } = JSON.parse(await buildah("inspect", "--type", "image", "marienbad")).Docker;

  const container = await buildah("from", "--pull-never", "marienbad");
  const variables = ["--env", "MARIENBAD_HOST=127.0.0.1", "--env", `MARIENBAD_PORT=${await freePort()}`];
  const inside = [...storage, "run", ...variables, container, "--"];
  /** Starts the container's server. `exec` runs another command beside it. */
  async function startContainer(t) {
    const started = new Process(t, "buildah", [...inside, ...config.Entrypoint], { env });
    const [, url] = await started.prints(/^listening on (.*)\n/);
    const exec = (words, input = "") => run(t, "buildah", [...inside, ...words], { env, input });
    return Object.assign(new Server(), { t, process: started, url, exec });
  }

  await t.test("adds under 25 MB to its base", async (t) => {
    const sizeOf = async (name) =>
      parseInt(await output(t, "du", ["--summarize", "--bytes", await buildah("mount", name)]));
    const added = (await sizeOf(container)) - (await sizeOf(base));
    t.diagnostic(`${(added / 1e6).toFixed(1)} MB`);
    assert.ok(added < 25e6);
  });

  await t.test("keeps a game and the operator's key in its volume across a restart", async (t) => {
    const first = await startContainer(t);
    const healthcheck = config.Healthcheck.Test.slice(1);
    assert.equal((await first.exec(healthcheck)).status, 0);
    const [, key] = (await first.exec(["marienbad-server", "operator-link"])).stdout.match(/admin#key=(\w+)\n$/);
    const [ada, ben] = await first.game({ rules: { rows: [1, 2] } });
    await ada.must("operate", { key });
    await ada.move(1, 2);
    process.kill(innermost(first.process.child.pid), config.StopSignal);
    assert.deepEqual([await ben.closed(), await first.process.status()], [1012, 0]);
    assert.notEqual((await first.exec(healthcheck)).status, 0);
    assert.deepEqual(readdirSync(join(await buildah("mount", container), "data")), []);

    const second = await startContainer(t);
    const again = await second.again(ben);
    assert.deepEqual(again.state.rows, [1, 0]);
    await again.move(0, 1);
    assert.equal(again.state.result.winner, 0);
    await again.must("operate", { key });
  });

  await t.test("has a client and a gateway that run, and the authorities that notifications need", async (t) => {
    const server = await startContainer(t);
    const game = ["marienbad", "--server", server.url, ..."host --bot perfect --rows 2 --first me".split(" ")];
    assert.match((await server.exec(game, "1 1\n")).stdout, /\(you\) +1-0/);
    const gateway = [
      "marienbad-ssh",
      "--server",
      server.url,
      "--host",
      "127.0.0.1",
      "--port",
      0,
      "--state-dir",
      "/data-ssh",
    ];
    await new Process(t, "buildah", [...inside, ...gateway], { env }).prints(/listening on ssh:/);
    assert.equal((await server.exec(["grep", "-q", "BEGIN", "/etc/ssl/certs/ca-certificates.crt"])).status, 0);
  });
});
