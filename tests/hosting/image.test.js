// The real Dockerfile, built and run by buildah. Its base is made from a bare Debian 12, so no registry is needed.

import assert from "node:assert/strict";
import { chownSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { freePort, output, Process, repository, run, scratch } from "../support/processes.js";
import { slow } from "../support/roots.js";
import { Server } from "../support/server.js";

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

  const volume = join(folder, "data");
  mkdirSync(volume);
  chownSync(volume, 1357, 1357);
  const port = await freePort();
  /** Starts the image's server in a new container. `exec` runs another command beside it. */
  async function startContainer(t) {
    const variables = ["--env", "MARIENBAD_HOST=127.0.0.1", "--env", `MARIENBAD_PORT=${port}`];
    const inside = [...storage, "run", ...variables, "--volume", `${volume}:/data`];
    inside.push(await buildah("from", "--pull-never", "marienbad"), "--");
    const process = new Process(t, "buildah", [...inside, ...config.Entrypoint], { env });
    const [, url] = await process.prints(/^listening on (.*)\n/);
    const exec = (words, input = "") => run(t, "buildah", [...inside, ...words], { env, input });
    return Object.assign(new Server(), { t, process, url, exec, inside });
  }

  await t.test("adds under 25 MB to its base", async (t) => {
    const sizeOf = async (container) =>
      parseInt(await output(t, "du", ["--summarize", "--bytes", await buildah("mount", container)]));
    const added = (await sizeOf(await buildah("from", "--pull-never", "marienbad"))) - (await sizeOf(base));
    t.diagnostic(`${(added / 1e6).toFixed(1)} MB`);
    assert.ok(added < 25e6);
  });

  await t.test("keeps a game and the operator's key from one container to the next", async (t) => {
    const first = await startContainer(t);
    const healthcheck = config.Healthcheck.Test.slice(1);
    assert.equal((await first.exec(healthcheck)).status, 0);
    const [, key] = (await first.exec(["marienbad-server", "operator-link"])).stdout.match(/admin#key=(\w+)\n$/);
    const [ada, ben] = await first.game({ rules: { rows: [1, 2] } });
    await ada.must("operate", { key });
    await ada.move(1, 2);
    await first.process.stop(config.StopSignal);
    assert.equal(await ben.closed(), 1012);
    assert.notEqual((await first.exec(healthcheck)).status, 0);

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
    await new Process(t, "buildah", [...server.inside, ...gateway], { env }).prints(/listening on ssh:/);
    assert.equal((await server.exec(["grep", "-q", "BEGIN", "/etc/ssl/certs/ca-certificates.crt"])).status, 0);
  });
});
