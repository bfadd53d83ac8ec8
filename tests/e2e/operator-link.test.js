// Becoming the operator, and the first screen that the operator sees.

import assert from "node:assert/strict";
import { chownSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test, { after, before } from "node:test";
import { checkAccessibility, launch, phone, press, shows, visit } from "../support/browser.js";
import { startCluster } from "../support/engines.js";
import { output, program, run, scratch, until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const operatorLink = (t, flags, env) => output(t, program("marienbad-server"), ["operator-link", ...flags], { env });
const linkTo = async (t, server) =>
  (await operatorLink(t, ["--database", server.database, "--port", server.port])).trim();
const keyOf = (link) => decodeURIComponent(link.trim().split("#key=")[1]);
const figure = (page, label) => page.locator(".figures div", { hasText: label });

test("the key is made once, for its owner only, and the link is the one line that is printed", async (t) => {
  const file = join(scratch(t), "new folder/key");
  const link = await operatorLink(t, ["--operator-key-file", file, "--public-url", "https://example.org/nim/"]);
  assert.match(link, /^https:\/\/example\.org\/nim\/admin#key=[0-9a-f]{32}\n$/);
  assert.equal(statSync(file).mode & 0o777, 0o600);
  assert.equal(readFileSync(file, "utf8"), `${keyOf(link)}\n`);
  const again = await operatorLink(t, [], { MARIENBAD_OPERATOR_KEY_FILE: file });
  assert.equal(again, `http://localhost:1357/admin#key=${keyOf(link)}\n`);
  assert.notEqual(keyOf(await operatorLink(t, ["--operator-key-file", `${file}2`])), keyOf(link));
});

test("a key that is too short is not replaced, and a file that cannot be made is named", async (t) => {
  const file = keyFile(t, "hunter2");
  for (const [path, cause] of [
    [file, /too short/],
    [join(file, "key"), /Cannot make the key file .*: Not a directory/],
  ]) {
    const { status, stdout, stderr } = await run(t, program("marienbad-server"), [
      "operator-link",
      "--operator-key-file",
      path,
    ]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
  assert.match(readFileSync(file, "utf8"), /hunter2/);
});

test("a running server takes a new key at once, and forgets one that is deleted", async (t) => {
  const server = await Server.start(t);
  const op = await server.guest("Op");
  assert.equal((await server.get("/admin")).status, 404);
  const first = keyOf(await linkTo(t, server));
  await op.must("operate", { key: first });
  assert.equal((await server.get("/admin")).status, 200);
  rmSync(join(dirname(server.database), "operator.key"));
  assert.equal((await op.ask("operate", { key: first })).reason, "no_operator_key");
  const second = keyOf(await linkTo(t, server));
  assert.equal((await op.ask("operate", { key: first })).reason, "wrong_operator_key");
  await op.must("operate", { key: second });
});

test("a key that somebody else could have put beside the database is not used", async (t) => {
  const server = await Server.start(t);
  const [op, file] = [await server.guest("Op"), join(dirname(server.database), "operator.key")];
  symlinkSync(keyFile(t), file);
  assert.equal((await op.ask("operate", { key })).reason, "no_operator_key");
  await server.process.prints(/operator.key is not used as the operator's key/);
  if (process.getuid() !== 0) return;
  rmSync(file);
  writeFileSync(file, key);
  chownSync(file, 65534, 65534);
  assert.equal((await op.ask("operate", { key })).reason, "no_operator_key");
});

test("the link opens the page signed in, and leaves its key in no address, history or log", async (t) => {
  const odd = "a key+with/odd=letters &#%é.";
  const flags = ["--operator-key-file", keyFile(t, odd)];
  const server = await Server.start(t, [...flags, "--log-level", "debug"]);
  const link = (await operatorLink(t, [...flags, "--public-url", server.url])).trim();
  const page = await visit(t, browser, server.url, phone);
  await page.goto(link);
  await shows(page, "Healthy");
  assert.equal(page.url(), `${server.url}/admin`);
  await page.reload();
  await shows(page, "Healthy");
  await page.goBack();
  await page.goForward();
  await shows(page, "Healthy");
  assert.equal(page.url(), `${server.url}/admin`);
  assert.doesNotMatch(server.process.stderr + (await page.evaluate(() => JSON.stringify(localStorage))), /odd/);

  const other = await visit(t, browser, `${server.url}/admin#key=cut-short`);
  await shows(other, "That is not the operator's key.");
  assert.equal(other.url(), `${server.url}/admin`);
  await other.getByLabel("The operator's key or link").fill(`Operator's link: ${link} Keep it`);
  await press(other, "Open");
  await shows(other, "Healthy");
});

test("a link to a server that has no key says how to make one", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, `${server.url}/admin#key=${"a".repeat(32)}`);
  await shows(page, "marienbad-server operator-link");
  assert.equal(page.url(), `${server.url}/admin`);
});

test("the first screen follows the players, the disk, the reports and the server's health", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, await linkTo(t, server), { ...phone, viewport: { width: 320, height: 568 } });
  await shows(page, "No report is waiting.");
  await figure(page, "Free disk")
    .getByText(/^[\d.]+ [GM]B$/)
    .waitFor();
  const [ada, ben] = await server.game();
  await ada.must("report", { player: ben.welcome.player.id, reason: "Spam" });
  await figure(page, "People playing").getByText("2", { exact: true }).waitFor();
  await figure(page, "Reports waiting").getByText("1").waitFor();
  await shows(page, "Spam");
  await checkAccessibility(page);

  await server.process.stop();
  await shows(page, "No answer");
  server.flags = ["--min-free-disk-mb", 100_000_000];
  await server.start();
  await shows(page, "Nearly full");
});

test("the status adds up the nodes, and says why when the database is gone", async (t) => {
  const file = keyFile(t);
  const { nodes, postgres } = await startCluster(t, undefined, ["--operator-key-file", file]);
  const [ada, ben] = await nodes[0].game({}, nodes[1]);
  await nodes[1].game();
  await ada.must("report", { player: ben.welcome.player.id, reason: "Spam" });
  const client = nodes[2].client(["admin", "--key-file", file, "status"]);
  assert.equal(await client.status(), 0);
  assert.match(
    client.stdout,
    /healthy\s+Nodes +3\s+People playing +4\s+Games under way +2\n[^]*unknown[^]*waiting +1\n/,
  );

  const op = await nodes[2].guest("Op");
  await op.must("operate", { key });
  await postgres.process.stop("SIGQUIT");
  await until(async () => (await op.ask("status")).trouble === "this node holds no lease in PostgreSQL");
});
