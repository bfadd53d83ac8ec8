// What marienbad-setup does without root. tests/hosting/setup.test.js runs it for real, under systemd.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { output, repository, run, scratch } from "../support/processes.js";

const setup = join(repository, "packaging/marienbad-setup");
const dryRun = (t, name, ...flags) => output(t, setup, [name, "--dry-run", "--skip-name-check", ...flags]);

test("a name gives the same plan however it is typed or pasted", async (t) => {
  const plan = await dryRun(t, "nim.example.test");
  assert.match(plan, /^ +MARIENBAD_PUBLIC_URL=https:\/\/nim.example.test$/m);
  for (const name of [
    "NIM.Example.Test",
    "https://nim.example.test/",
    " http://nim.example.test ",
    "nim.example.test.",
  ])
    assert.equal(await dryRun(t, name), plan);
});

test("what is not a name is refused with its cause", async (t) => {
  for (const [words, cause] of [
    [[], /Give the name/],
    [["a.test", "b.test"], /only one name/],
    [["a.test", "--shh"], /no option --shh/],
    [["203.0.113.5"], /is an IP address/],
    [["[2001:db8::1]"], /is an IP address/],
    [["a.test:8443"], /no port and no path/],
    [["https://a.test/nim"], /no port and no path/],
    [["café.test"], /xn--/],
    [["localhost"], /not a full domain name/],
    [["a.test {x}"], /not a full domain name/],
    [["a.test\nb.test"], /not a full domain name/],
  ]) {
    const { status, stdout, stderr } = await run(t, setup, [...words, "--dry-run"]);
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert.match(stderr, cause);
  }
});

test("Caddy accepts the site that the plan shows, and ssh is in the plan only on request", async (t) => {
  const plan = await dryRun(t, "nim.example.test", "--ssh");
  assert.match(plan, /MARIENBAD_SSH_URL=ssh:\/\/nim.example.test:2222[^]*start the ssh gateway/);
  assert.doesNotMatch(await dryRun(t, "nim.example.test"), /SSH|ssh/);
  const file = join(scratch(t), "Caddyfile");
  writeFileSync(file, /marienbad.caddy:\n((?: {4}.*\n)+)/.exec(plan)[1]);
  assert.match(await output(t, "caddy", ["adapt", "--config", file]), /"nim.example.test".*"dial":"127.0.0.1:1357"/);
});

test("the services read the settings that it writes, and then the operator's own", () => {
  for (const unit of ["marienbad.service", "marienbad-ssh.service"]) {
    const files = readFileSync(join(repository, "packaging", unit), "utf8").match(/(?<=^EnvironmentFile=-).*/gm);
    assert.deepEqual(files, ["/etc/marienbad/setup.env", "/etc/default/marienbad"]);
  }
});
