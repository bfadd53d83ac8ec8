// The terminal client with piped input.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { WebSocketServer } from "ws";
import { startProxy, startRelay } from "../support/engines.js";
import { finallyDo, freePort, program, run, scratch, until } from "../support/processes.js";
import { Server } from "../support/server.js";

const linkOf = async (client) => (await client.prints(/Link: (\S+)/))[1];

async function printed(server, args, input = "") {
  const client = server.client(args, { input });
  assert.equal(await client.status(), 0, client.stdout + client.stderr);
  return client.stdout;
}

test("two people play by a link and chat, and a latecomer sees every move", async (t) => {
  const server = await Server.start(t);
  const ada = server.client(["host", "--name", "Zoë", "--first", "me"], {
    input: "\uFEFF4 7\r\n\r\nsay <b>{} %s\r\nTAKE 3 FROM 2",
  });
  const link = await linkOf(ada);
  const ben = server.client(["--name", "李雷", "join", link], { env: { MARIENBAD_SERVER: "nowhere.invalid" } });
  await ben.prints(/<Zoë> <b>\{\} %s/);
  ben.type("3,\t5");
  await ben.prints(/Zoë took 3 from row 2/);
  const cy = server.client(["watch", link, "--name", "Cy"], { input: "" });
  await cy.prints(/1\. Zoë took 7 from row 4\n +2\. 李雷 took 5 from row 3/);
  ben.type("1 1");
  for (const client of [ada, ben, cy]) {
    assert.equal(await client.status(), 0, client.stderr);
    assert.match(client.stdout, /李雷 took 1 from row 1\.\nZoë wins\.\n$/);
    assert.ok(!client.stdout.includes("\x1b"));
  }
  for (const file of readdirSync(join(server.home, "marienbad")))
    assert.equal(statSync(join(server.home, "marienbad", file)).mode & 0o077, 0);
  assert.match(await printed(server, ["history", "--name", "Zoë"]), /1 won, 0 lost[^]*won +v 李雷/);
  assert.match(await printed(server, ["replay", link, "--analyse"]), /Move 2 threw the win away/);
  assert.equal(
    JSON.parse(await printed(server, ["replay", link.replace("/r/", "/g/") + "/1", "--json"])).moves.length,
    4,
  );
});

test("a public table against the bot is listed, and its host watches whoever takes it", async (t) => {
  const server = await Server.start(t);
  const host = server.client(
    ["host", "--public", "--bot", "perfect", "--watch", "--rows", "2,5", "--first", "me", "--name", "Host"],
    { input: "" },
  );
  const [, code] = await host.prints(/Room code: (\S+)/);
  const [listed] = JSON.parse(await printed(server, ["rooms", "--json"]));
  assert.deepEqual(
    [listed.room, listed.status, listed.players[1].bot, listed.spectators],
    [code.replace("-", ""), "waiting", "perfect", 1],
  );
  const game = await printed(server, ["join", code.toLowerCase(), "--name", "Perfect bot"], "2 5\n1 1\n");
  assert.match(game, /Perfect bot \(person\) took 5 from row 2[^]*\nPerfect bot wins/);
  assert.equal(await host.status(), 0);
  assert.match(host.stdout, /\nPerfect bot wins/);
});

test("an invalid command or the end of the input stops the client, and the seat is kept", async (t) => {
  const server = await Server.start(t);
  const first = server.client(["host", "--bot", "easy", "--first", "me", "--name", "Ada"], { input: "1 2\n" });
  const link = await linkOf(first);
  assert.equal(await first.status(), 1);
  assert.match(first.stderr, /Row 1 has only 1 left.*seat is kept/);
  for (const [input, reason] of [
    ["dance\n", /not a move/],
    ["", /input has run out/],
  ]) {
    const client = server.client(["join", link], { input });
    assert.equal(await client.status(), 1);
    assert.match(client.stderr, reason);
  }
  assert.match(await printed(server, []), /Resume \w{4}-\w{4}: Ada v Easy bot/);
  assert.match(await printed(server, ["join", link], "hint\nresign"), /position is lost[^]*Ada resigned/);
});

test("the client outlives a killed server, and a move whose answer was lost is played once", async (t) => {
  const server = await Server.start(t);
  let cuts = 0;
  const port = await startRelay(t, server.port, () => ({
    down: (chunk) => (chunk.includes('"ply":1') && cuts++ === 0 ? null : chunk),
  }));
  const ben = await server.guest("Ben");
  await ben.enter("create", { first: 1, rules: { rows: [5] } });
  const ada = server.client(["join", ben.room, "--server", `127.0.0.1:${port}`], { input: "1 1\n1 2\n" });
  await ada.prints(/Reconnecting[^]*Connected again/);
  await server.restart("SIGKILL");
  const back = await server.again(ben);
  assert.deepEqual(back.state.rows, [4]);
  await back.move(0, 1);
  await back.move(0, 1);
  assert.equal(await ada.status(), 0, ada.stderr);
  assert.equal(back.state.ply, 4);
});

test("the client notices a server that has gone silent", async (t) => {
  const server = await Server.start(t);
  const ada = server.client(["host"]);
  await linkOf(ada);
  await server.process.freeze();
  await until(
    () => ada.stderr.includes("Reconnecting") || !server.process.isFrozen(),
    () => `"Reconnecting" in:\n${ada.stdout}${ada.stderr}`,
  );
  assert.ok(server.process.isFrozen(), "another process woke the server, so it was not silent");
  server.process.thaw();
  await ada.prints(/Connected again/);
  assert.ok(ada.running);
});

test("localhost works whichever IP version the server listens on, and a missing server gives a one-line error", async (t) => {
  for (const host of ["127.0.0.1", ""]) {
    const server = await Server.start(t, [], { env: { MARIENBAD_HOST: host } });
    assert.match(await printed(server, ["rooms", "--server", `localhost:${server.port}`]), /No public rooms/);
  }
  const { status, stderr } = await run(
    t,
    program("marienbad"),
    ["rooms", "--server", `localhost:${await freePort()}`],
    { env: { XDG_STATE_HOME: scratch(t) } },
  );
  assert.equal(status, 1);
  assert.match(stderr, /^marienbad: No server answers at localhost:\d+.*marienbad-server.*\n$/);
});

test("the rooms command fetches every page, and exits quietly when its output pipe closes", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const ada = await server.guest("Ada");
  await Promise.all(Array.from({ length: 230 }, () => ada.must("create", { public: true })));
  assert.equal(JSON.parse(await printed(server, ["rooms", "--json"])).length, 230);
  const client = server.client(["rooms"]);
  client.child.stdout.destroy();
  assert.deepEqual([await client.status(), client.stderr], [0, ""]);
});

test("lessons, quick match and identities work from the command line", async (t) => {
  const server = await Server.start(t);
  assert.match(await printed(server, ["learn", "3", "--name", "Ada"], "2 4"), /first trap[^]*Lesson passed/);
  const [, code] = /code is (\S+)\./.exec(await printed(server, ["link"]));
  const elsewhere = { env: { XDG_STATE_HOME: scratch(t) }, input: "quit" };
  await server.client(["link", code], elsewhere).prints(/now Ada/);
  await server.client(["learn"], elsewhere).prints(/The first trap +passed/);
  assert.match(await printed(server, ["rename", "Delphine"]), /now Delphine/);
  const first = server.client(["match", "--name", "Delphine"], { input: "resign" });
  const second = server.client(["match", "--name", "Ben"]);
  await first.prints(/resigned/);
  await second.prints(/Delphine/);
  await printed(server, ["sign-out-others", "--name", "Delphine"]);
  await server.client(["history"], elsewhere).prints(/new guest/);
  assert.match(await printed(server, ["delete-identity", "--yes", "--name", "Delphine"]), /deleted/);
  assert.match(await printed(server, ["history", "--name", "Ben"]), /v Anonymous/);
});

test("links and codes are found as people paste them, and a script may have comments", async (t) => {
  const server = await Server.start(t);
  const host = server.client(["host", "--bot", "easy", "--first", "me", "--rows", "2"], {
    input: "# My plan\n1 1 # all but one\n",
  });
  const link = await linkOf(host);
  assert.equal(await host.status(), 0, host.stderr);
  const [start, end] = [link.slice(-8, -4), link.slice(-4)];
  for (const words of [
    [start, end],
    [start, end, "1"],
    [`${start}–${end}`],
    ["Join", "me:", `(${link.toUpperCase()})!`],
  ])
    assert.equal(JSON.parse(await printed(server, ["replay", ...words, "--json"])).moves.length, 2);
});

test("http_proxy is used, with its password, unless no_proxy says not to", async (t) => {
  const server = await Server.start(t);
  const proxy = await startProxy(t, server.port);
  const rooms = (address, env) =>
    server.client(["rooms", "--server", address], {
      env: { http_proxy: `http://ada:s3cret@127.0.0.1:${proxy.port}`, no_proxy: "", ...env },
    });
  assert.equal(await rooms("http://nim.invalid").status(), 0);
  assert.equal(await rooms(server.url, { no_proxy: "example.org, 127.0.0.0/8" }).status(), 0);
  assert.deepEqual(proxy.asked, [["nim.invalid:80", `Basic ${btoa("ada:s3cret")}`]]);
  const failed = rooms(server.url, { http_proxy: `http://ada:s3cret@127.0.0.1:${await freePort()}` });
  assert.equal(await failed.status(), 1);
  assert.ok(/http_proxy is set/.test(failed.stderr) && !failed.stderr.includes("s3cret"), failed.stderr);
});

test("players with the same name are distinguished, and so are spectators from players", async (t) => {
  const server = await Server.start(t);
  const host = server.client(["host", "--name", "Sam"]);
  const room = (await linkOf(host)).slice(-8);
  const [opponent, spectator] = [await server.guest("Sam"), await server.guest("Sam")];
  const tagOf = (peer) => `Sam #${peer.welcome.player.id.slice(-4)}`;
  await spectator.enter("watch", { room });
  await spectator.must("say", { text: "I resign" });
  await host.prints(new RegExp(`<${tagOf(spectator)} \\(watching\\)> I resign`));
  await opponent.enter("join", { room });
  await host.prints(new RegExp(tagOf(opponent)));
  host.type(`remove ${tagOf(spectator)}`);
  await spectator.hears("closed");
  host.type("remove Sam");
  assert.equal(await host.status(), 1);
  assert.match(host.stderr, new RegExp(`Several have that name.*remove ${tagOf(opponent)}`));
});

test("a rated match ends with its result and the ratings, and history has them too", async (t) => {
  const server = await Server.start(t);
  const ada = server.client(["match", "--rated", "--name", "Ada"]);
  const ben = await server.guest("Ben");
  await ben.must("queue", { rated: true });
  for (const game of [1, 2]) await ben.sees((state) => state.game === game).then(() => ben.must("resign"));
  assert.equal(await ada.status(), 0);
  assert.match(ada.stdout, /Ada wins the match, 2-0\.[^]*Ada: rating 1500 to 1662/);
  assert.match(await printed(server, ["history"]), /rated match won 2-0, 1500 to 1662/);
});

test("a server's text never controls the terminal", async (t) => {
  const evil = "\x1b]0;x\x07\u009b2J\u202e";
  const players = [
    { id: "p", name: evil, bot: null },
    { id: "b", name: evil, bot: "easy" },
  ];
  const mock = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  finallyDo(t, () => mock.close());
  mock.on("connection", (socket) =>
    socket.on("message", (frame) => {
      const { type, id } = JSON.parse(frame);
      const room = "K7QM2XPD";
      const state = {
        type: "state",
        room,
        version: 1,
        status: "playing",
        rules: {},
        players,
        game: 1,
        ply: 0,
        rows: [1],
        turn: 0,
        score: [0, 0],
        rematch: [false, false],
      };
      const messages =
        type === "hello"
          ? [{ type: "welcome", id, protocol: 1, player: players[0], token: "t", rooms: [], public_url: evil }]
          : [
              { type: "joined", id, room, moves: [] },
              state,
              { type: "chat", room, from: players[0], text: evil },
              { type: "error", code: "x", message: evil },
            ];
      for (const message of messages) socket.send(JSON.stringify(message));
    }),
  );
  await once(mock, "listening");
  const { stdout } = await run(t, program("marienbad"), ["host", "--server", `127.0.0.1:${mock.address().port}`], {
    env: { XDG_STATE_HOME: scratch(t) },
    input: "say so that it stays to read the rest\n",
  });
  assert.ok(stdout.match(/2J/g).length >= 5, stdout);
  assert.ok(!["\x1b", "\x07", "\u009b", "\u202e"].some((control) => stdout.includes(control)));
  await until(() => mock.clients.size === 0);
});
