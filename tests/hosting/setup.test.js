// The package of build/release and marienbad-setup, under real systemd, with Debian's Caddy and a test authority.

import assert from "node:assert/strict";
import test from "node:test";
import { certify } from "../support/engines.js";
import { output, until } from "../support/processes.js";
import { Machine, released, slow } from "../support/roots.js";

const name = "nim.example.test";
// Addresses that are reserved for documentation. The machine's network leads nowhere.
const [here, elsewhere] = ["203.0.113.5", "198.51.100.7"];

/** Pebble plays the certificate authority. Caddy is pointed at it without a change to Debian's Caddyfile. */
async function addAuthority(t, machine) {
  await certify(t, `${machine.path}/root`);
  const pebble = { listenAddress: "127.0.0.1:14000", managementListenAddress: "127.0.0.1:15000" };
  Object.assign(pebble, { certificate: "/root/cert.pem", privateKey: "/root/key.pem", httpPort: 80, tlsPort: 443 });
  machine.write("/root/pebble.json", JSON.stringify({ pebble }));
  machine.write("/etc/test.caddy", "{\nacme_ca https://localhost:14000/dir\n}\nimport /etc/caddy/Caddyfile\n");
  const options = "--config /etc/test.caddy --adapter caddyfile";
  const unit = `[Service]\nExecStart=\nExecStart=caddy run ${options}\nExecReload=\nExecReload=caddy reload --force ${options}\n`;
  machine.write("/etc/systemd/system/caddy.service.d/authority.conf", unit);
  await machine.must(`
    systemd-run -E PEBBLE_VA_NOSLEEP=1 -E PEBBLE_WFE_NONCEREJECT=0 pebble -config /root/pebble.json
    cd /usr/local/share/ca-certificates
    cp /root/cert.pem api.crt
    curl --silent --retry 20 --retry-connrefused --cacert api.crt https://localhost:15000/roots/0 >root.crt
    update-ca-certificates`);
}

async function bootWithPackage(t, suite) {
  const machine = await Machine.make(t, suite, [
    "--variant=minbase",
    "--include=systemd-sysv,dbus,pebble,openssh-client",
  ]);
  machine.copyIn(released("amd64.deb"), "/marienbad.deb");
  const [first, ...rest] = machine.entering();
  const download = "apt-get update && apt-get install --yes --download-only /marienbad.deb caddy";
  await output(t, first, [...rest, "sh", "-c", download], slow);
  await machine.boot();
  await machine.must("DEBIAN_FRONTEND=noninteractive apt-get install --yes /marienbad.deb");
  await addAuthority(t, machine);
  return machine;
}

for (const suite of ["bookworm", "trixie"]) {
  test(`from a bare ${suite} to a public server`, async (t) => {
    const machine = await bootWithPackage(t, suite);
    const { must } = machine;
    const pointAt = (address, names = name) =>
      machine.write("/etc/hosts", `127.0.0.1 localhost\n${address} ${names}\n`);
    const fingerprint = () => must("find /etc /var/lib/dpkg/status -type f -exec md5sum {} + | sort");
    const pid = (unit) => must(`systemctl show --property MainPID --value ${unit}`);
    const admin = (link, words) =>
      must(`marienbad --server ${new URL(link).origin} admin --key-file <(echo ${link.split("=")[1]}) ${words}`);
    async function refuses(pattern, words = name) {
      const { status, stderr } = await machine.run(`marienbad-setup ${words}`);
      assert.match(stderr, pattern);
      assert.equal(status, 1);
    }
    await must(`ip address add ${here}/32 dev lo`);

    await t.test("a dry run, a wrong name, a taken port and a clashing setting change nothing", async () => {
      pointAt(elsewhere);
      machine.write("/etc/default/marienbad", "MARIENBAD_HOUSE_TABLES=easy\n");
      const before = await fingerprint();
      await refuses(/other.example.test does not point at this machine: the name is not known/, "other.example.test");
      await refuses(
        new RegExp(`does not point at this machine: it points at ${elsewhere}, and this machine has ${here}`),
      );
      pointAt(here);
      assert.doesNotMatch(await must(`runuser -u nobody -- marienbad-setup ${name} --ssh --dry-run`), /would stop/);
      assert.match((await machine.run(`runuser -u nobody -- marienbad-setup ${name}`)).stderr, /needs root/);
      for (const port of [80, 443, 1357, 2222]) {
        await must(`systemd-run --unit squatter marienbad-server --port ${port} --database /tmp/squatter.db`);
        await until(() => must(`ss -Hlt sport = :${port}`));
        await refuses(new RegExp(`Port ${port} is taken by marienbad-serve`), `${name} --ssh`);
        await must("systemctl stop squatter");
      }
      machine.write("/etc/default/marienbad", 'MARIENBAD_PUBLIC_URL="https://old.example.test"\n');
      await refuses(/MARIENBAD_PUBLIC_URL in \/etc\/default\/marienbad does not suit/);
      machine.write("/etc/default/marienbad", "MARIENBAD_HOUSE_TABLES=easy\n");
      pointAt(elsewhere);
      assert.equal(await fingerprint(), before);
    });

    await t.test("behind NAT, the authority finds out that the name leads elsewhere", async () => {
      await must(`ip address delete ${here}/32 dev lo`);
      await refuses(
        new RegExp(`No certificate came.*it points at ${elsewhere}[^]*Caddy says: .*${elsewhere}:(80|443)`),
      );
      await must(`ip address add ${here}/32 dev lo`);
    });

    let link;
    await t.test("with the name corrected, one command gives HTTPS, ssh and the operator's link", async () => {
      pointAt(here);
      const printed = await must(`marienbad-setup https://${name.toUpperCase()}/ --ssh`);
      [link] = printed.match(/https:\/\/nim.example.test\/admin#key=\w{32}$/m);
      assert.match(await admin(link, "status"), /healthy/);
      assert.equal(await must("marienbad-server operator-link"), `${link}\n`);
      assert.match((await machine.run("runuser -u nobody -- marienbad-server operator-link")).stderr, /with sudo/);
      assert.match(await must(`curl --silent --head http://${name}/tv`), new RegExp(`Location: https://${name}/tv`));
      assert.doesNotMatch(await must(`curl --silent https://${name}/metrics`), /marienbad_/);
      assert.match(await must(`marienbad --server https://${name} rooms`), /Easy bot/);

      const game = "host --bot perfect --rows 2 --first me";
      assert.match(await must(`marienbad --server https://${name} ${game}`, { input: "1 1\n" }), /\(you\) +1-0/);
      await must("ssh-keygen -q -t ed25519 -N '' -f /root/.ssh/id_ed25519");
      const ssh = `ssh -o StrictHostKeyChecking=accept-new -p 2222 ${name} ${game}`;
      assert.match(await must(ssh, { input: "1 1\n" }), /\(you\) +1-0/);
    });

    await t.test("running it again changes nothing and restarts no game", async () => {
      const state = () => Promise.all([fingerprint(), pid("marienbad"), pid("marienbad-ssh")]);
      const before = await state();
      assert.ok((await must(`marienbad-setup ${name}`)).includes(link));
      assert.deepEqual(await state(), before);
    });

    await t.test("the daily backup has the games and the gateway's keys, and can be restored", async () => {
      assert.match(await must("systemctl list-timers"), /marienbad-backup.timer/);
      await must("systemctl start marienbad-backup.service");
      assert.match(await must("tar -tf /var/backups/marienbad/ssh.tar.gz"), /keys\/\w+/);
      assert.equal(await must("find /var/backups/marienbad -type f -perm /077"), "");
      await must(`
        systemctl stop marienbad
        marienbad-server restore /var/backups/marienbad/*.db --database /var/lib/marienbad/marienbad.db
        systemctl start marienbad`);
      assert.match(await must(`marienbad --server https://${name} games`), /Perfect bot/);
    });

    await t.test("a new name replaces the old, but files that somebody has edited are kept", async () => {
      const next = "play.example.test";
      pointAt(here, `${name} ${next}`);
      const theirs = 'http://blog.example.test {\n\trespond "hello"\n}\n';
      machine.write("/etc/caddy/Caddyfile", theirs);
      await refuses(/\/etc\/caddy\/Caddyfile has been edited[^]*^import \/etc\/caddy\/marienbad.caddy$/m, next);
      assert.equal(machine.read("/etc/caddy/Caddyfile"), theirs);
      machine.write("/etc/caddy/Caddyfile", `${theirs}import /etc/caddy/marienbad.caddy\n`);
      assert.ok((await must(`marienbad-setup ${next}`)).includes((link = link.replace(name, next))));
      assert.equal(await must("curl --silent --header 'Host: blog.example.test' 127.0.0.1"), "hello");

      const edited = machine.read("/etc/caddy/marienbad.caddy").replace("reverse_proxy", "encode gzip\nreverse_proxy");
      machine.write("/etc/caddy/marienbad.caddy", edited);
      assert.match(await must(`marienbad-setup ${next}`), /has been edited, so it is left as it is/);
      await refuses(/marienbad.caddy has been edited, and is for another name/);
      assert.equal(machine.read("/etc/caddy/marienbad.caddy"), edited);
      assert.equal(machine.read("/etc/default/marienbad"), "MARIENBAD_HOUSE_TABLES=easy\n");
    });

    await t.test("everything comes back after a reboot, and stops when the package is removed", async () => {
      await machine.reboot();
      await must(`ip address add ${here}/32 dev lo`);
      assert.match(await admin(link, "status"), /healthy/);
      await must("systemctl is-active marienbad-ssh && systemctl is-active marienbad-backup.timer");
      await must("apt-get remove --yes marienbad");
      assert.equal(await must("ss -Hlt '( sport = :1357 or sport = :2222 )'"), "");
      await must("test -s /var/lib/marienbad/marienbad.db");
    });
  });
}
