// The operator, in both clients and across nodes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { checkAccessibility, launch, phone, press, shows, visit } from "../support/browser.js";
import { startCluster } from "../support/engines.js";
import { program, run, scratch, until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("across nodes: who is online, a report, sanctions, an announcement and a closed room", async (t) => {
  const { nodes } = await startCluster(t, undefined, ["--operator-key-file", keyFile(t)]);
  const [ada, ben] = await nodes[0].game({}, nodes[1]);
  const op = await nodes[2].guest("Op");
  const player = ben.welcome.player.id;
  await op.must("operate", { key });
  const online = await op.must("online", { search: "BEN" });
  assert.deepEqual(online.players, [{ id: player, name: "Ben", address: "127.0.0.1", rooms: [ada.room] }]);
  await ben.must("say", { text: "rude" });
  await ada.must("report", { player, reason: "Rude", room: ada.room });
  assert.equal((await op.must("reports")).reports[0].chat[0].text, "rude");
  await op.must("sanction", { player, kind: "mute", reason: "Rude" });
  await ben.hears("notice", ({ kind }) => kind === "sanction");
  assert.match((await ben.ask("say", { text: "more" })).message, /Rude/);
  await op.must("announce", { text: "Restart at six" });
  for (const peer of [ada, ben, await nodes[1].guest("Late")])
    await peer.hears("notice", ({ text }) => text === "Restart at six");
  await op.must("sanction", { player, kind: "ban", reason: "Again", address_for_ms: 60000 });
  assert.equal(await ben.closed(), 1008);
  await ada.sees(({ result }) => result);
  await assert.rejects(nodes[0].guest("New"), /barred/);
  await op.must("pardon", { player });
  await nodes[0].guest("New");
  await nodes[0].again(ben);
  assert.equal((await op.must("open_rooms")).rooms[0].room, ada.room);
  await op.must("close", { room: ada.room, reason: "Tidying" });
  await ada.hears("closed");
  const { tournament } = await ada.must("open_tournament", { title: "T", system: "arena", minutes: 1 });
  await op.must("stop", { tournament });
  await until(
    async () =>
      (await op.must("actions")).actions.map(({ what }) => what.split(/\W/)[0]).join() ===
      "stop,close,pardon,ban,announce,mute",
  );
});

test("across nodes: a ban bars each of a player's IP addresses, and a hidden tournament's games are unlisted", async (t) => {
  const flags = ["--operator-key-file", keyFile(t), "--trusted-proxy", "127.0.0.1"];
  const { nodes } = await startCluster(t, undefined, flags);
  const from = (index) => ({ headers: { "x-forwarded-for": `203.0.113.${index}` } });
  const op = await nodes[2].guest("Op");
  await op.must("operate", { key });
  const { player, token } = (await nodes[0].guest("Troll", from(0))).welcome;
  await (await nodes[1].connect(from(1))).hello({ token });
  await op.must("sanction", { player: player.id, kind: "ban", reason: "Abuse", address_for_ms: 60000 });
  for (const index of [0, 1]) await assert.rejects(nodes[2].guest("New", from(index)), /barred/);

  const { tournament } = await op.must("open_tournament", { title: "Rude", system: "swiss", rounds: 1, public: true });
  const entrants = await Promise.all([0, 1, 2, 0, 1, 2].map((node) => nodes[node].guest("Entrant")));
  for (const peer of entrants) await peer.must("enter", { tournament });
  await op.must("start", { tournament });
  for (const peer of entrants) await peer.sees(({ title }) => title === "Rude");
  await op.must("edit_tournament", { tournament, title: "Untitled", public: false });
  for (const peer of entrants) await peer.sees(({ title }) => title === "Untitled");
  assert.deepEqual((await op.must("list")).rooms, []);
});

test("terminals: a report from a room, and the operator's answer to it", async (t) => {
  const file = keyFile(t);
  const server = await Server.start(t, ["--operator-key-file", file, "--log-level", "debug"]);
  const admin = async (...words) => {
    const client = server.client(["--name", "Op", "admin", ...words], { env: { MARIENBAD_OPERATOR_KEY_FILE: file } });
    return { status: await client.status(), text: client.stdout + client.stderr };
  };
  const ben = terminal(t, server, ["--name", "Big Ben", "host"]);
  const [, code] = await ben.shows(/Room code: (\S+)/);
  const ada = terminal(t, server, ["--name", "Ada", "join", code]);
  await ada.shows(/Big Ben/);
  await ben.type("say rude\r");
  await ada.shows(/rude/);
  await ada.type("report big ben: was rude\r");
  await ada.shows(/The operator has your report/);
  assert.equal(await server.metric("reports_open"), 1);
  assert.match((await admin("reports")).text, /Ada \(p\w+\) reports Big Ben \(p\w+\): was rude\n {2}> Big Ben: rude/);
  assert.equal(JSON.parse((await admin("online", "--json")).text).total, 3);
  assert.match((await admin("rooms")).text, new RegExp(code));
  assert.equal((await admin("mute", "Big Ben")).status, 2);
  assert.equal((await admin("mute", "big ben", "--for", "2 Hours", "being", "rude")).status, 0);
  await ben.shows(/muted you for 2 h: being rude/);
  assert.match((await admin("find")).text, /Big Ben\n {2}mute until .* UTC: being rude/);
  await admin("announce", "Back", "soon");
  await ada.shows(/From the operator: Back soon/);
  assert.equal((await admin("announce")).status, 2);
  await admin("announce", "--clear");
  await admin("dismiss", "1");
  await admin("ban", "Big Ben", "--reason", "enough");
  await ben.shows(/marienbad: The operator has banned you: enough/);
  assert.equal(JSON.parse((await admin("--json", "log")).text).actions.length, 5);
  assert.match((await admin("--server", "http://nim.invalid", "online")).text, /not sent in clear/);
  assert.ok(!server.process.stderr.includes(key));
});

test("pages: a report, and the operator's answer from a phone", async (t) => {
  const server = await Server.start(t, ["--operator-key-file", keyFile(t)]);
  const troll = await server.guest("<b>x</b>");
  await troll.enter("create");
  await troll.must("say", { text: "<img src=x>" });
  const ada = await visit(t, browser, `${server.url}/r/${troll.room}`);
  await ada.getByRole("button", { name: "<b>x</b>" }).first().click();
  await ada.getByText("Report them").click();
  await ada.getByLabel("What did they do?").fill("<i>rude</i>");
  await press(ada, "Send the report");
  await shows(ada, "The operator has your report.");

  const op = await visit(t, browser, `${server.url}/admin`, phone);
  await op.getByLabel("The operator's key").fill("wrong");
  await press(op, "Open");
  await shows(op, "That is not the operator's key.");
  await op.getByLabel("The operator's key").fill(` ${key} `);
  await press(op, "Open");
  await shows(op, "<i>rude</i>");
  await op.getByText("The room's chat").click();
  await shows(op, "<img src=x>");
  await op.getByText("Mute, rename or ban <b>x</b>").click();
  await op.getByLabel("Reason").fill("Rude");
  await press(op, "Mute");
  await shows(op, "In force: mute until");
  await checkAccessibility(op);
  await press(op, "Log");
  await shows(op, "mute for 1 day");
  await server.restart();
  await press(op, "Announce");
  await op.getByLabel("To everyone").fill("Back soon");
  await press(op, "Announce it");
  await shows(ada, "From the operator: Back soon");
  await press(op, "Clear the announcement");
  await ada.getByText("Back soon").waitFor({ state: "detached" });
  for (const [tab, text] of [
    ["People", "Under a sanction"],
    ["Rooms", "waiting"],
    ["Log", "clear the announcement"],
  ]) {
    await press(op, tab);
    await shows(op, text);
    await checkAccessibility(op);
  }
});

test("with no key file there is no page, and a short key stops the server", async (t) => {
  const server = await Server.start(t);
  for (const path of ["/admin", "/assets/admin/page.js"]) assert.equal((await server.get(path)).status, 404);
  const short = join(scratch(t), "short");
  writeFileSync(short, "hunter2\n");
  const refused = await run(t, program("marienbad-server"), [
    "--port",
    0,
    "--database",
    `${short}.db`,
    "--operator-key-file",
    short,
  ]);
  assert.match(refused.stderr, /too short/);
  assert.doesNotMatch(refused.stderr, /hunter2/);
});

test("refused words cover names, titles and chat, and SIGHUP reloads them", async (t) => {
  const file = join(scratch(t), "words");
  writeFileSync(file, "casino\r\nturnip, rutabaga\r\n");
  const server = await Server.start(t, ["--refused-words-file", file, "--no-rate-limits"]);
  await server.process.prints(/warn.*words, line 2: "turnip, rutabaga" looks like several entries/);
  await assert.rejects(server.guest("CASINO"), /refuses/);
  const [ada] = await server.game();
  for (const [type, fields] of [
    ["say", { text: "Ｃａｓｉｎｏ" }],
    ["rename", { name: "Casinó" }],
    ["create", { title: "casino" }],
    ["open_tournament", { title: "casino", system: "arena", minutes: 1 }],
  ])
    assert.equal((await ada.ask(type, fields)).code, "not_allowed");
  writeFileSync(file, "poker\na\n");
  server.process.child.kill("SIGHUP");
  await server.process.prints(/warn.*words, line 2: "a" is a single character/);
  await until(async () => (await ada.ask("say", { text: "poker" })).code === "not_allowed");
  await ada.must("say", { text: "casino" });
});
