// What the package and the compose files ask of systemd and Caddy.

import assert from "node:assert/strict";
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import YAML from "yaml";
import { startPostgres } from "../support/engines.js";
import { Gateway } from "../support/gateway.js";
import { freePort, output, Process, program, repository, scratch, until } from "../support/processes.js";
import { Peer, Server } from "../support/server.js";

const read = (path) => readFileSync(join(repository, path), "utf8");

test("an upgrade reloads the units and leaves the server running, and a removal stops it", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "systemctl"), '#!/bin/sh\necho "$*"; exit 1\n', { mode: 0o755 });
  const asked = (script, action) =>
    output(t, join(repository, "packaging/debian", script), [action], { env: { PATH: folder } });
  assert.equal(await asked("prerm", "upgrade"), "");
  assert.equal(await asked("postinst", "configure"), "daemon-reload\n");
  assert.equal(
    await asked("prerm", "remove"),
    "disable --now marienbad.service marienbad-ssh.service marienbad-backup.timer\n",
  );
  assert.equal(await asked("postrm", "remove"), "daemon-reload\n");
});

/** Caddy on loopback, with the Caddyfile that a compose file gives it. */
async function startCaddy(t, compose, upstreams) {
  const [mount] = YAML.parse(read(`docker/${compose}`)).services.caddy.volumes;
  const [folder, port] = [scratch(t), await freePort()];
  const file = join(folder, "Caddyfile");
  writeFileSync(file, `{\nadmin off\ndefault_bind 127.0.0.1\n}\n${read(join("docker", mount.split(":")[0]))}`);
  const url = `http://127.0.0.1:${port}`;
  const env = { DOMAIN: url, UPSTREAMS: upstreams, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = new Process(t, "caddy", ["run", "--config", file], { env, lastSignal: "SIGKILL" });
  await caddy.prints(/serving initial configuration/);
  return url;
}

for (const compose of ["compose.yaml", "compose.cluster.yaml"]) {
  test(`behind the Caddy of ${compose}, a server that cannot store still shows its page, its games and the cause`, async (t) => {
    const postgres = await startPostgres(t);
    const server = await Server.start(t, [], { database: postgres.url });
    const [ada] = await server.game();
    await postgres.process.stop("SIGQUIT");
    await ada.ask("move", { row: 0, take: 1 });
    await until(async () => (await server.health()) === 503);
    const dead = compose.includes("cluster") ? ` 127.0.0.1:${await freePort()}` : "";
    const url = await startCaddy(t, compose, `127.0.0.1:${server.port}${dead}`);
    // Caddy checks health as it starts, so these requests are well after the first check.
    for (let round = 0; round < 20; round++) {
      assert.equal((await fetch(url)).status, 200);
      const health = await fetch(`${url}/healthz`);
      assert.deepEqual([health.status, await health.text()], [503, "unavailable: the store cannot be written\n"]);
    }
    assert.equal((await (await Peer.connect(t, `${url}/ws`)).ask("ping")).type, "pong");
  });
}

test("the backup's unit can write to a folder under /home", () => {
  assert.doesNotMatch(read("packaging/marienbad-backup.service"), /^(ProtectHome|ProtectSystem|DynamicUser)=/m);
});

test("the gateway runs as an ordinary user with its unit's variables, and Compose starts it only on request", async (t) => {
  assert.deepEqual(YAML.parse(read("docker/compose.yaml")).services.ssh.profiles, ["ssh"]);
  const unit = read("packaging/marienbad-ssh.service");
  assert.match(unit, /^DynamicUser=yes$/m);

  const [server, folder] = [await Server.start(t), scratch(t)];
  chmodSync(folder, 0o777);
  for (const name of ["marienbad", "marienbad-ssh"]) copyFileSync(program(name), join(folder, name));
  const values = { SERVER: server.url, STATE_DIR: join(folder, "state") };
  const names = [...unit.matchAll(/^Environment=(MARIENBAD_SSH_(\w+))=/gm)];
  const env = Object.fromEntries(names.map(([, name, option]) => [name, values[option]]));
  const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const started = new Process(t, join(folder, "marienbad-ssh"), ["--host", "127.0.0.1", "--port", 0], {
    env,
    ...nobody,
  });
  const [, port] = await started.prints(/listening on ssh:.*:(\d+)\n/);
  const gateway = Object.assign(new Gateway(), { t, server, folder, port });
  await gateway.visit("", { key: gateway.newKey() }).shows(/Ada at [^]*Open rooms/);
  assert.equal(started.stderr, "");
});
