// The ssh gateway, with OpenSSH's real client.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { Gateway } from "../support/gateway.js";
import { finallyDo, freePort, output, program, run, scratch, until } from "../support/processes.js";
import { keyFile, Server } from "../support/server.js";

async function start(t, serverFlags = [], gatewayFlags = []) {
  const server = await Server.start(t, ["--trusted-proxy", "127.0.0.1", ...serverFlags]);
  return { server, gateway: await Gateway.start(t, server, gatewayFlags) };
}

async function playerOf(gateway, visitor) {
  const { status, stdout, stderr } = await gateway.run("player --json", visitor);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout).player;
}

/** A server on loopback that only counts the connections that it gets. */
async function bystander(t) {
  const listener = createServer((socket) => {
    listener.visits++;
    socket.destroy();
  });
  await once(Object.assign(listener, { visits: 0 }).listen(0, "127.0.0.1"), "listening");
  finallyDo(t, () => listener.close());
  return listener;
}

test("two visitors play from the lobby and from an invitation, with colours, resizing and Ctrl-C", async (t) => {
  const { gateway } = await start(t, ["--ssh-url", "NIM.example.org:22"]);
  const ada = gateway.visit("", { key: gateway.newKey() });
  await ada.press(/Ada at [^]*Open rooms/, "n");
  await ada.answer(/> Opponent/, "\t\t\t\t\t\tm\t2");
  const [, command] = await ada.shows(/ssh -t nim\.example\.org (join \S+)/);
  // This machine has no description of Ben's terminal.
  const ben = gateway.visit(command, { user: "Ben" }, ["TERM=xterm-unheard-of"]);
  await ben.answer(/Ada to move[^]*Type to chat/, "bonne chance, Zoë");
  await ada.shows(/<Ben> bonne chance, Zoë/);
  assert.ok(ada.screen("-e").includes("\x1b[31m"));
  ada.resize(40, 15);
  ada.key("C-z");
  await ada.press(/\n─ Chat ─{33}\n/, "Down", "Enter");
  await ben.shows(/your move>/);
  ben.paste("1 1\n");
  await ben.answer(/Take 1 from row 1\?/, "");
  await ben.press(/Ada wins/, "C-c");
  await ben.shows(/Ada wins.*\nLink: .*\nended with 130/);
  assert.deepEqual([ben.fact("alternate_on"), ben.fact("mouse_any_flag")], ["0", "0"]);
});

test("a key is one player, through a restart and a rename, and a visitor with no key is a new guest", async (t) => {
  const { gateway } = await start(t);
  const [key, rsa] = [gateway.newKey(), gateway.newKey("rsa")];
  const ada = await playerOf(gateway, { key });
  assert.equal(ada.name, "Ada");
  assert.equal((await gateway.run("rename 'Ada L'", { key })).status, 0);
  await gateway.process.stop();
  await gateway.start();
  const again = await playerOf(gateway, { key, user: "root", options: ["-oStrictHostKeyChecking=yes"] });
  assert.deepEqual([again.id, again.name], [ada.id, "Ada L"]);

  const others = [];
  for (const visitor of [{ key: rsa }, {}, { user: "x".repeat(40) }]) others.push(await playerOf(gateway, visitor));
  assert.equal(new Set([ada, ...others].map(({ id }) => id)).size, 4);
  assert.equal(others[2].name, "Guest");
  assert.equal(readdirSync(join(gateway.state, "keys")).length, 2);
  for (const path of ["", "host_key", "keys"]) assert.equal(statSync(join(gateway.state, path)).mode & 0o77, 0);
});

test("offering somebody's public key without its private half does not make a visitor that player", async (t) => {
  const { gateway } = await start(t);
  const key = gateway.newKey();
  const ada = await playerOf(gateway, { key });
  const publicHalf = join(scratch(t), "key.pub");
  copyFileSync(`${key}.pub`, publicHalf);
  const { stdout, stderr } = await gateway.run("player --json", { key: publicHalf, options: ["-v"] });
  assert.match(stderr, /Server accepts key/);
  assert.notEqual(JSON.parse(stdout).player.id, ada.id);
});

test("a visitor's player can be linked to a browser, and a key to a browser's player", async (t) => {
  const { server, gateway } = await start(t);
  const key = gateway.newKey();
  const [, link] = /Your code is (\S+)\./.exec((await gateway.run("link", { key })).stdout);
  const browser = await (await server.connect()).hello({ link });
  assert.equal(browser.welcome.player.id, (await playerOf(gateway, { key })).id);

  const ben = await server.guest("Ben");
  const command = `link ${(await ben.must("link")).code}`;
  assert.match((await gateway.run(command)).stderr, /Without an ssh key/);
  assert.match((await gateway.run(command, { key })).stdout, /This device is now Ben/);
  assert.equal((await playerOf(gateway, { key })).id, ben.welcome.player.id);
});

test("without a terminal, input, output, errors and the exit status are the client's", async (t) => {
  const { server, gateway } = await start(t, ["--no-rate-limits"]);
  const host = await server.guest("Host");
  for (let count = 0; count < 150; count++) await host.must("create", { public: true, title: "é".repeat(60) });
  const direct = server.client(["rooms", "--json"], { input: "" });
  assert.deepEqual(await gateway.run("rooms --json"), {
    status: await direct.status(),
    stdout: direct.stdout,
    stderr: "",
  });

  // The comments are more than ssh lets a client send before the gateway has read some.
  const input = `${"# a long script\n".repeat(200_000)}2 4`;
  const game = await gateway.run("host --bot perfect --rows 1,4 --first me", {}, input);
  assert.equal(game.status, 0);
  assert.match(game.stdout, /Ada wins/);
  const titled = await gateway.run(`host --standing --bot easy --public --title="O'Brien's  table"`);
  assert.equal(titled.status, 0, titled.stderr);
  assert.equal((await host.must("list")).rooms[0].title, "O'Brien's  table");
  const lost = await gateway.run("join AAAA-AAAA");
  assert.deepEqual([lost.status, lost.stdout], [1, ""]);
  assert.match(lost.stderr, /No open room has that code/);
  await server.process.stop();
  assert.match((await gateway.run("rooms")).stderr, /^marienbad: The game's server does not answer/);
});

test("long output arrives whole while ssh renews its keys", async (t) => {
  const { server, gateway } = await start(t);
  const [command, input] = ["host --bot perfect --rows 1,4 --first me", `${"help\n".repeat(2500)}2 4`];
  const direct = server.client(["--name", "Ada", ...command.split(" ")], { input });
  const { status, stdout } = await gateway.run(command, { options: ["-oRekeyLimit=64K"] }, input);
  assert.deepEqual([status, stdout.length], [await direct.status(), direct.stdout.length]);
});

test("no command, flag, link or variable names a file, runs a program or reaches another server", async (t) => {
  const { gateway } = await start(t);
  const other = await bystander(t);
  const [elsewhere, mark] = [`127.0.0.1:${other.address().port}`, join(scratch(t), "mark")];
  for (const command of [
    `engine -- touch ${mark}`,
    `-- engine -- touch ${mark}`,
    `touch ${mark}`,
    `rules; touch ${mark}`,
    `rules $(touch ${mark})`,
    "admin online",
    `--server ${elsewhere} rooms`,
    `rooms --server=${elsewhere}`,
    `tournament list --ca-file ${mark}`,
    "--name Ben player",
    "--ssh-visitor=127.0.0.9 rooms",
  ]) {
    const { status, stdout, stderr } = await gateway.run(command);
    assert.deepEqual([status, stdout], [2, ""], command);
    assert.match(stderr, /is not offered through ssh/);
  }
  assert.match((await gateway.run("x".repeat(2001))).stderr, /at most 2000 bytes/);
  for (const command of ["join", "watch", "replay", "close", "tournament standings"])
    assert.match((await gateway.run(`${command} http://${elsewhere}/r/AAAAAAAA`)).stderr, /only this server/);
  assert.match((await gateway.run(`player http://${elsewhere}/p/pAAAAAAAAAAAA`)).stderr, /only this server/);

  const variables = `MARIENBAD_SERVER=${elsewhere} http_proxy=${elsewhere} XDG_STATE_HOME=${mark} MARIENBAD_NAME=Eve`;
  assert.equal((await playerOf(gateway, { options: [`-oSetEnv=${variables}`] })).name, "Ada");
  assert.deepEqual([other.visits, existsSync(mark)], [0, false]);
});

test("visitors get every command and flag of the client, except those that are listed here", async (t) => {
  const offered = async (prefix, path = []) => {
    const help = await output(t, program("marienbad"), [...prefix, ...path, "--help"]);
    const [options, subcommands = ""] = help.split(/^subcommands:/im);
    const names = [...options.matchAll(/^ +(?:-\w, *)?(--[a-z-]+)/gm)].map(([, flag]) => [...path, flag].join(" "));
    for (const [, name] of subcommands.matchAll(/^ {2}([a-z-]+) /gm))
      names.push(
        [...path, name].join(" "),
        ...(/admin|engine/.test(name) ? [] : await offered(prefix, [...path, name])),
      );
    return names;
  };
  const visitors = await offered(["--ssh-visitor=127.0.0.1"]);
  const closed = (await offered([])).filter((name) => !visitors.includes(name));
  assert.deepEqual(closed, ["--server", "--name", "--ca-file", "engine", "admin"]);
});

test("there is no file transfer and no forwarding", async (t) => {
  const { gateway } = await start(t);
  const other = await bystander(t);
  const [file, copy] = [join(scratch(t), "file"), join(scratch(t), "copy")];
  writeFileSync(file, "text");
  const refused = async (command, words, reason) => {
    const { status, stderr } = await run(t, command, [...gateway.options({ options: ["-oLogLevel=INFO"] }), ...words]);
    assert.notEqual(status, 0);
    assert.match(stderr, reason);
  };
  await refused("sftp", ["127.0.0.1"], /subsystem request failed/);
  await refused("scp", ["-O", file, `127.0.0.1:${copy}`], /not offered through ssh/);
  await refused("ssh", ["-W", `127.0.0.1:${other.address().port}`, "127.0.0.1"], /open failed/);
  const forward = `127.0.0.1:${await freePort()}:127.0.0.1:${other.address().port}`;
  await refused("ssh", ["-oExitOnForwardFailure=yes", "-R", forward, "127.0.0.1"], /forwarding failed/);
  assert.deepEqual([other.visits, existsSync(copy)], [0, false]);
});

test("the server's bans and limits apply to each visitor's own IP address", async (t) => {
  const file = keyFile(t);
  const { server, gateway } = await start(t, ["--operator-key-file", file, "--max-connections-per-address", 1]);
  const troll = gateway.open("host", { user: "Troll", from: "127.0.0.2" });
  await troll.prints(/Room code/);
  assert.match((await gateway.run("rooms", { from: "127.0.0.2" })).stderr, /HTTP 429/);
  assert.equal((await gateway.run("rooms", { from: "127.0.0.3" })).status, 0);

  const env = { MARIENBAD_OPERATOR_KEY_FILE: file };
  assert.equal(await server.client(["admin", "ban", "Troll", "Spam", "--address-for", "1d"], { env }).status(), 0);
  assert.equal(await troll.status(), 1);
  await until(async () => /new guests|banned/i.test((await gateway.run("rooms", { from: "127.0.0.2" })).stderr));
  assert.equal((await gateway.run("rooms", { from: "127.0.0.4" })).status, 0);
});

test("a visitor's tournament game goes on through a restart of the server, and a ban then names their address", async (t) => {
  const file = keyFile(t);
  const { server, gateway } = await start(t, ["--operator-key-file", file]);
  const ben = await server.guest("Ben");
  const { tournament } = await ben.must("open_tournament", {
    title: "Cup",
    system: "swiss",
    rounds: 1,
    clock: { initial_ms: 600000 },
  });
  await ben.must("enter", { tournament });
  const visitor = { key: gateway.newKey(), from: "127.0.0.2" };
  const ada = gateway.visit(`join ${tournament}`, visitor);
  await ada.shows(/You will be taken to each game/);
  await ben.must("start", { tournament });
  await ada.shows(/Game 1[^]*Ada \(you\)/);
  await server.restart();
  await ada.answer(/Connected again/, "still here");
  await ada.shows(/<Ada> still here/);

  const env = { MARIENBAD_OPERATOR_KEY_FILE: file };
  assert.equal(await server.client(["admin", "ban", "Ada", "Spam", "--address-for", "1d"], { env }).status(), 0);
  await ada.shows(/Spam[^]*ended with 1/);
  assert.match((await gateway.run("rooms", visitor)).stderr, /Spam/);
  assert.equal((await gateway.run("rooms", { from: "127.0.0.2" })).status, 1);
  assert.equal((await gateway.run("rooms", { from: "127.0.0.3" })).status, 0);
});

test("beyond a limit on connections or keys, the visitor reads why", async (t) => {
  const limits = ["--max-connections", 2, "--max-connections-per-address", 1, "--max-keys", 1];
  const { gateway } = await start(t, [], limits);
  const first = gateway.open("host", { key: gateway.newKey() });
  await first.prints(/Room code/);
  assert.match((await gateway.run("rules")).stderr, /Your IP address has reached its limit of 1 ssh connections/);
  await gateway.open("host", { from: "127.0.0.2", key: gateway.newKey() }).prints(/Room code[^]*no room to remember/);
  const refusal = await gateway.run("rules", { from: "127.0.0.3" });
  assert.equal(refusal.status, 255);
  assert.match(refusal.stderr, /gateway is full/);
  await first.stop("SIGKILL");
  await until(async () => (await gateway.run("rules")).status === 0);
});

test("a connection that never starts the game is closed", async (t) => {
  const { gateway } = await start(t, [], ["--auth-timeout", 5]);
  const silent = connect(gateway.port, "127.0.0.1").resume();
  const closed = once(silent, "close");
  assert.match((await gateway.run("", { options: ["-N"] })).stderr, /did not sign in and start the game within 5 s/);
  await closed;
});

test("an idle visitor is told why they are disconnected, and gets their terminal back", async (t) => {
  const { gateway } = await start(t, [], ["--idle-timeout", 2]);
  const ada = gateway.visit("");
  await ada.shows(/You have typed nothing for 2 s, so you are disconnected\.\nended with/);
  assert.equal(ada.fact("alternate_on"), "0");
});

test("a visitor who vanishes is away, and a gateway that stops says so and leaves no process behind", async (t) => {
  const { server, gateway } = await start(t);
  const key = gateway.newKey();
  const ben = await server.guest("Ben");
  await ben.enter("create", { first: 1 });
  const isPresent = () => ben.all("presence").at(-1)?.online[1];
  const piped = gateway.open(`join ${ben.room}`, { key });
  await piped.prints(/Your move/);
  await until(isPresent);
  await piped.stop("SIGKILL");
  await until(() => !isPresent());

  const ada = gateway.visit(`join ${server.url}/r/${ben.room}`, { key });
  await ada.shows(/your move>/);
  const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  const visitors = await until(
    () => childrenOf(gateway.process.child.pid).length === 1 && childrenOf(gateway.process.child.pid),
  );
  const processes = [...visitors, ...childrenOf(visitors[0])];
  assert.equal(await gateway.process.stop(), 0);
  await ada.shows(/The ssh gateway is stopping/);
  assert.deepEqual(
    processes.map((pid) => existsSync(`/proc/${pid}`)),
    [false, false],
  );
});

test("ssh-audit finds no weak algorithm", async (t) => {
  const { gateway } = await start(t);
  const { stdout } = await run(t, "ssh-audit", ["--no-colors", "--port", gateway.port, "127.0.0.1"]);
  const algorithms = stdout.split("\n").filter((line) => /^\((kex|key|enc|mac)\)|`- \[/.test(line));
  assert.ok(
    algorithms.some((line) => line.includes("kex-strict-s-v00")) && stdout.includes("compression: disabled"),
    stdout,
  );
  // Older versions of ssh-audit do not know the strict key exchange, which is the defence against the Terrapin attack.
  const weak = algorithms.filter((line) => /\[(fail|warn)\]/.test(line) && !/kex-strict|post-quantum/.test(line));
  assert.deepEqual(weak, []);
});

test("a wrong option or state folder is named, and --ssh-url is checked and sent in welcome", async (t) => {
  const { server, gateway } = await start(t, ["--ssh-url", " SSH://Nim.example.org:2222/ "]);
  assert.equal((await server.guest("Ada")).welcome.ssh_url, "ssh://nim.example.org:2222");
  await server.client(["host"]).prints(/Or: ssh -t ssh:\/\/nim\.example\.org:2222 join \w{4}-\w{4}\n/);
  for (const url of ["https://example.org", "ssh://me@example.org", "example.org;id", "-oProxyCommand"]) {
    const { status, stderr } = await run(t, program("marienbad-server"), [`--ssh-url=${url}`]);
    assert.deepEqual([status, /--ssh-url: must be a URL/.test(stderr)], [2, true]);
  }
  const broken = scratch(t);
  writeFileSync(join(broken, "host_key"), "not a key");
  for (const [flags, expected, reason] of [
    [["--server", "ftp://x"], 2, /is not a host/],
    [["--server", server.url, "--state-dir", broken], 1, /host_key is not a readable Ed25519 private key/],
    [["--server", server.url, "--state-dir", join(broken, "host_key")], 1, /Cannot write to the state folder/],
    [["--server", server.url, "--state-dir", gateway.state], 1, /Cannot listen on port/],
  ]) {
    const { status, stderr } = await run(t, program("marienbad-ssh"), [
      "--host",
      "127.0.0.1",
      "--port",
      gateway.port,
      ...flags,
    ]);
    assert.equal(status, expected);
    assert.match(stderr, reason);
  }
});
