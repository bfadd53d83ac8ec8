// The portable archives of build/release, in systems that have nothing else.

import assert from "node:assert/strict";
import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { certify } from "../support/engines.js";
import { Gateway } from "../support/gateway.js";
import { freePort, output, Process, run } from "../support/processes.js";
import { released, Root } from "../support/roots.js";
import { Server } from "../support/server.js";
import { screen } from "../support/terminal.js";

const nobody = 65534;
const onlyLibc = ["--variant=extract", "--include=libc6,libc-bin"];

/** Unpacks an archive in a folder with a space in its name. Its programs are run by a user who owns nothing else. */
async function unpack(t, root, arch) {
  const home = "/any where";
  mkdirSync(root.path + home);
  chownSync(root.path + home, nobody, nobody);
  await output(t, "tar", ["-xf", released(`${arch}.tar.gz`), "-C", root.path + home, "--strip-components=1"]);
  if (arch === "arm64") root.copyIn("/usr/bin/qemu-aarch64-static", "/qemu");
  const command = (name) => [...root.entering(nobody), ...(arch === "arm64" ? ["/qemu"] : []), `${home}/bin/${name}`];
  const start = (name, args, options) => {
    const [first, ...rest] = command(name);
    return new Process(t, first, [...rest, ...args], { env: { HOME: home }, ...options });
  };
  async function startServer(...flags) {
    const port = await freePort();
    const process = start("marienbad-server", ["--host", "127.0.0.1", "--port", port, "--bot-delay", 0, ...flags]);
    const [, url] = await process.prints(/^listening on (.*)\n/);
    return Object.assign(new Server(), { t, process, port, url, home });
  }
  return { home, command, start, startServer };
}

async function beatTheBot(archive, url) {
  const args = ["--server", url, "host", "--bot", "perfect", "--rows", "2", "--first", "me"];
  const client = archive.start("marienbad", args, { input: "1 1\n" });
  await client.status();
  return client.stdout + client.stderr;
}

for (const [name, suite, arch, options] of [
  ["Debian 12", "bookworm", "amd64"],
  ["Debian 13", "trixie", "amd64"],
  ["a system that has only a C library", "bookworm", "amd64", onlyLibc],
  ["an ARM system that has only a C library", "bookworm", "arm64", [...onlyLibc, "--architectures=arm64"]],
]) {
  test(`the archive in ${name}`, async (t) => {
    const root = await Root.make(t, suite, options);
    const archive = await unpack(t, root, arch);

    await t.test("plays a game on the full screen", async (t) => {
      const server = await archive.startServer("--database", `${archive.home}/screen.db`);
      const args = ["host", "--bot", "perfect", "--rows", "2", "--first", "me"];
      const ada = screen(t, server, args, ["TERM=xterm-256color"], archive.command("marienbad"));
      await ada.shows(/your move/i);
      assert.equal(ada.fact("alternate_on"), "1");
      ada.type("1 1\r");
      await ada.shows(/\(you\) +1-0/);
    });

    await t.test("trusts the system's authorities, and no others", async (t) => {
      const { cert, key } = await certify(t, root.path + archive.home);
      chmodSync(key, 0o644);
      root.write("/etc/hosts", "127.0.0.1 localhost\n");
      const inRoot = (path) => path.slice(root.path.length);
      const server = await archive.startServer("--tls-cert", inRoot(cert), "--tls-key", inRoot(key));
      const url = `https://localhost:${server.port}`;
      assert.match(await beatTheBot(archive, url), /cannot be trusted/);
      const bundle = options ? "/etc/pki/tls/certs/ca-bundle.crt" : "/etc/ssl/certs/ca-certificates.crt";
      root.write(bundle, readFileSync(cert));
      assert.match(await beatTheBot(archive, url), /\(you\) +1-0/);
    });

    await t.test("runs the ssh gateway", async (t) => {
      const server = await archive.startServer("--database", `${archive.home}/ssh.db`);
      const started = archive.start("marienbad-ssh", ["--server", server.url, "--host", "127.0.0.1", "--port", 0]);
      const [, port] = await started.prints(/listening on ssh:.*:(\d+)\n/);
      const gateway = Object.assign(new Gateway(), { t, server, folder: root.path, port });
      const visitor = { key: gateway.newKey() };
      // qemu cannot start one ARM program from another, so there the visitor gets only as far as the gateway.
      if (arch === "arm64") assert.match((await gateway.run("rooms", visitor)).stderr, /cannot start the game/);
      else await gateway.visit("", visitor).shows(/Ada at [^]*Open rooms/);
    });

    await t.test("has a client of under 8 MB, and the licence of each library", () => {
      const folder = root.path + archive.home;
      assert.ok(statSync(join(folder, "bin/marienbad")).size < 8e6);
      const licences = readdirSync(join(folder, "licences")).join(" ");
      for (const part of "libssl3 libssh-4 libpng16 libpq5 libedit2 libboost nlohmann cli11 lemon".split(" "))
        assert.match(licences, new RegExp(part));
    });
  });
}

test("the ARM server goes on with a game that the amd64 server has stored", async (t) => {
  const [amd, arm] = await Promise.all(
    ["amd64", "arm64"].map(async (arch) => {
      const root = await Root.make(t, "bookworm", [...onlyLibc, `--architectures=${arch}`]);
      return { root, ...(await unpack(t, root, arch)) };
    }),
  );
  const database = `${amd.home}/games.db`;
  const first = await amd.startServer("--database", database);
  const [ada, ben] = await first.game({ rules: { rows: [1, 2] }, title: "Café 日本" });
  await ada.must("say", { text: "ça va? 🙂" });
  await ada.move(1, 2);
  await first.process.stop();

  arm.root.copyIn(amd.root.path + database, database);
  chownSync(arm.root.path + database, nobody, nobody);
  await arm.start("marienbad-server", ["check", database]).prints(/All is sound/);
  const second = await arm.startServer("--database", database);
  const again = await second.again(ben);
  assert.deepEqual([again.state.rows, again.state.title], [[1, 0], "Café 日本"]);
  await again.hears("joined", ({ chat }) => chat[0].text === "ça va? 🙂");
  await again.move(0, 1);
  assert.equal(again.state.result.winner, 0);
});

test("SHA256SUMS covers every other file of the release", async (t) => {
  const cwd = dirname(released("SHA256SUMS"));
  const { status, stdout } = await run(t, "sha256sum", ["--check", "SHA256SUMS"], { cwd });
  assert.equal(status, 0);
  assert.equal(stdout.match(/: OK$/gm).length, readdirSync(cwd).length - 1);
});
