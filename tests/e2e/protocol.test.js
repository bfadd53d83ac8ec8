// The wire format: real traffic against the spec, the docs' examples, and bad input.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Parser } from "@asyncapi/parser";
import Ajv from "ajv";
import YAML from "yaml";
import { newPasskey } from "../support/passkey.js";
import { Process, repository, until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";

const read = (path) => readFileSync(join(repository, path), "utf8");

/** Causes every kind of request, reply and event, and returns the connections. */
async function exerciseEverything(server) {
  const [ada, ben] = await server.game({
    public: true,
    rules: { rows: [2, 3], max_take: 2 },
    clock: { initial_ms: 60000 },
  });
  await ada.move(1, 2);
  await server.restart();
  const [cy, di] = [await server.again(ada), await server.again(ben)];
  await cy.hears("clock");
  const [ed, flo] = [await server.guest("Ed"), await server.guest("Flo")];
  const idle = await server.again(ed);
  await ed.enter("create", { play: false });
  await ed.must("watch", { room: ed.room, away: true });
  for (const peer of [ed, flo]) await peer.must("queue", { rated: true });
  await idle.hears("notice");
  await ed.sees((state) => state.match);
  await ed.must("resign");
  assert.equal((await server.get(`/api/games/${ed.room}/1`)).status, 404);
  await flo.must("delete_identity");
  await ed.sees((state) => state.match.status === "finished");
  for (const [type, fields] of [["history"], ["profile"], ["analysis", { room: ed.room, game: 1 }]])
    await ed.must(type, fields);
  for (const [type, fields] of [
    ["ping"],
    ["list"],
    ["say", { text: "hi" }],
    ["mute"],
    ["claim"],
    ["profile"],
    ["resign"],
    ["rematch"],
    ["history"],
    ["analysis", { room: cy.room, game: 1 }],
    ["remove", { player: di.welcome.player.id }],
    ["leave"],
    ["leaderboard"],
    ["lessons"],
    ["learn", { lesson: "two-two" }],
    ["hint"],
    ["hint"],
    ["hint"],
    ["queue"],
    ["unqueue"],
    ["link"],
    ["new_token"],
    ["rename", { name: "Cy" }],
    ["sign_out_others"],
    ["delete_identity"],
  ]) {
    await cy.ask(type, fields);
  }
  assert.equal(await cy.closed(), 4001);
  return [
    ada,
    ben,
    cy,
    di,
    ed,
    flo,
    idle,
    ...(await exerciseAnEvening(server)),
    ...(await exerciseATable(server)),
    ...(await exerciseATournament(server)),
    ...(await exerciseTheDesk(server)),
    ...(await exerciseAPhone(server)),
  ];
}

async function exerciseAPhone(server) {
  const [pam, quin] = await server.game({ clock: { initial_ms: 60000 } });
  await pam.must("inbox");
  await pam.must("watch", { room: pam.room, away: true });
  await pam.hears("presence", ({ deadline }) => deadline);
  await quin.must("say", { text: "Hello?" });
  await quin.must("resign");
  await quin.must("rematch");
  await quin.must("create", { opponent: pam.welcome.player.id, first_to: 2 });
  await pam.hears("inbox", ({ items }) => items.length === 3);
  await pam.must("seen", { room: pam.room });
  await pam.must("push", { endpoint: "https://push.test/", on: false });
  const passkey = newPasskey(pam.welcome.passkey_origin);
  await pam.must("add_passkey", await passkey.registration(pam));
  await quin.must("use_passkey", await passkey.assertion(quin));
  await pam.must("profile");
  return [pam, quin];
}

async function exerciseTheDesk(server) {
  const [ned, oz] = await server.game();
  const player = oz.welcome.player.id;
  await oz.must("say", { text: "rude" });
  await ned.must("report", { player, reason: "Rude", room: ned.room });
  await ned.must("operate", { key });
  await ned.must("sanction", { player, kind: "mute", reason: "Rude", for_ms: 60000 });
  await ned.must("announce", { text: "Hello" });
  for (const type of ["status", "online", "find_players", "open_rooms", "actions"]) await ned.must(type);
  await ned.must("dismiss_report", { report: (await ned.must("reports")).reports[0].id });
  await ned.must("pardon", { player });
  return [ned, oz];
}

async function exerciseATournament(server) {
  const [lu, max] = [await server.guest("Lu"), await server.guest("Max")];
  const { tournament } = await lu.must("open_tournament", {
    title: "T",
    system: "arena",
    minutes: 1,
    starts_in_ms: 60000,
    rules: { rows: [3, 4] },
  });
  for (const peer of [lu, max]) await peer.must("enter", { tournament });
  await lu.must("start", { tournament });
  await max.sees((state) => state.tournament === tournament);
  await max.must("resign");
  await lu.must("rename_entrant", { tournament, player: max.welcome.player.id, name: "M" });
  await lu.must("end_pairing", { tournament, room: max.room, loser: max.welcome.player.id });
  await max.sees((state) => state.match.ended_by_organiser);
  await lu.must("remove_entrant", { tournament, player: max.welcome.player.id });
  for (const type of ["follow", "standings", "tournament_games", "withdraw", "stop"])
    await lu.must(type, { tournament });
  await lu.must("operate", { key });
  await lu.must("edit_tournament", { tournament, title: "U", public: true, reason: "Why" });
  for (const type of ["tournaments", "history"]) await lu.must(type);
  return [lu, max];
}

async function exerciseATable(server) {
  const [host, jo] = [await server.guest("Host"), await server.guest("Jo")];
  const kit = await (await server.connect()).hello({ name: "Kit", program: true });
  await host.enter("create", {
    bot: "easy",
    play: false,
    standing: true,
    public: true,
    title: "T",
    first: 0,
    random_board: true,
  });
  await kit.enter("join", { room: host.room });
  await jo.must("tv");
  await jo.sees(() => true);
  for (const type of ["lobby", "programs", "line", "who", "evaluate", "unline"]) await jo.must(type);
  await jo.must("list", { status: "playing" });
  await host.must("allow_chat", { on: false });
  await jo.must("tv", { next: true });
  await jo.hears("replay");
  await jo.must("tv", { on: false });
  await jo.enter("create", { table: host.room });
  await jo.must("hint");
  await jo.must("resign");
  await jo.enter("create", { table: host.room });
  for (const type of ["table", "peek"]) await jo.must(type, { room: host.room });
  await jo.enter("create", { daily: true });
  await jo.must("daily");
  return [host, jo, kit];
}

async function exerciseAnEvening(server) {
  const [gus, hal] = await server.game({ clock: { initial_ms: 60000 }, first_to: 1 });
  const ivy = await server.guest("Ivy");
  await ivy.enter("watch", { room: gus.room });
  await ivy.must("say", { text: "hm" });
  await gus.move(3, 1);
  for (const type of ["give_time", "takeback", "decline", "takeback"]) await gus.must(type);
  await hal.must("takeback");
  await gus.move(3, 2);
  await hal.must("resign");
  await gus.hears("asides");
  await gus.enter("watch", { room: gus.room });
  await gus.must("close");
  const player = hal.welcome.player.id;
  await gus.enter("create", { opponent: player, days_per_move: 2 });
  for (const peer of [gus, hal]) await peer.must("games");
  await ivy.must("block", { player });
  await ivy.must("player", { player });
  await ivy.must("profile");
  return [gus, hal, ivy];
}

test("the spec is valid AsyncAPI, and real traffic of every message type fits it exactly", async (t) => {
  const diagnostics = await new Parser().validate(read("protocol/asyncapi.yaml"));
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === 0),
    [],
  );
  // Closed here, so that a field which the server sends and the spec lacks is a failure.
  const spec = YAML.parse(read("protocol/asyncapi.yaml"), (key, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  );
  const ajv = new Ajv({ strict: false }).addSchema(spec, "spec");
  const { messages } = spec.channels.socket;
  const unseen = new Set(Object.keys(messages));
  const server = await Server.start(t, ["--operator-key-file", keyFile(t)]);
  const peers = await exerciseEverything(server);
  for (const peer of [...peers, await server.onlooker()]) {
    const named = [
      ...peer.sent.map((each) => [`${each.type}Request`, each]),
      ...peer.inbox.map((each) => [each.type + (messages[`${each.type}Reply`] ? "Reply" : "Event"), each]),
    ];
    for (const [name, message] of named) {
      assert.ok(
        ajv.validate(`spec#/channels/socket/messages/${name}/payload`, message),
        `${JSON.stringify(message)}: ${ajv.errorsText()}`,
      );
      unseen.delete(name);
    }
  }
  assert.deepEqual([...unseen], []);
  const declared = (file) => [...read(`protocol/${file}`).matchAll(/type = "(\w+)"/g)].length;
  const headers = readdirSync(join(repository, "protocol"), { recursive: true }).filter((name) => /\.hpp$/.test(name));
  assert.equal(
    Object.keys(messages).length,
    headers.map(declared).reduce((sum, count) => sum + count),
  );
});

/** A released client reads the fields, ranges and names of its own spec, and skips types that it does not know. */
function checkReadable(peers, spec) {
  const released = JSON.parse(read(`tests/fixtures/${spec}`));
  const ajv = new Ajv({ strict: false }).addSchema(released, "released");
  const messages = peers.flatMap(({ inbox }) => inbox).filter(({ type }) => type in released.messages);
  for (const message of messages)
    assert.ok(
      ajv.validate(`released#/messages/${message.type}`, message),
      `${JSON.stringify(message)}: ${ajv.errorsText()}`,
    );
  assert.equal(new Set(messages.map(({ type }) => type)).size, Object.keys(released.messages).length);
}

test("the terminal client of release 1.0 can still ask and read all that it could", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits", "--operator-key-file", keyFile(t)]);
  const peers = await exerciseEverything(server);
  // Its requests, as recorded, each sent where it can be served.
  for (const line of read("tests/fixtures/version-1-requests.txt").trim().split("\n")) {
    const request = JSON.parse(line);
    const peer = request.type === "hello" ? await server.connect() : await server.guest("Ada");
    if (request.token) request.token = (await server.guest("Bo")).welcome.token;
    if (request.room)
      request.room = (await peer.enter("create", { bot: "easy", first: 0, rules: { rows: [5, 5] } })).room;
    if (request.type === "analysis") await peer.must("resign");
    const answer = await peer.ask(request.type, request);
    assert.equal(
      answer.type === "error" ? answer.code : undefined,
      request.type === "claim" ? "too_early" : undefined,
      line,
    );
    peers.push(peer);
  }
  checkReadable(peers, "version-1-messages.json");
});

test("the terminal client of release 1.1 can still ask and read all that it could", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits", "--operator-key-file", keyFile(t)]);
  const peers = await exerciseEverything(server);
  // Its requests, as recorded, each sent in a new game against the bot. These few make no sense there.
  const refused = { claim: "too_early", rematch: "too_early", takeback: "too_early" };
  for (const type of ["line", "evaluate"]) refused[type] = "not_allowed";
  for (const line of read("tests/fixtures/version-2-requests.txt").trim().split("\n")) {
    const request = JSON.parse(line);
    const [peer, ben] = [await server.guest("Ada"), await server.guest("Ben")];
    await peer.must("operate", { key });
    await peer.enter("create", { bot: "easy", first: 0, clock: { initial_ms: 60000 } });
    const { tournament } = await peer.must("open_tournament", { title: "T", system: "arena", minutes: 1 });
    const { id } = ben.welcome.player;
    const today = { room: peer.room, tournament, player: id, opponent: id, token: ben.welcome.token };
    today.link = (await ben.must("link")).code;
    for (const [field, value] of Object.entries(today)) if (field in request) request[field] = value;
    if (request.type === "analysis") await peer.must("resign");
    const answer = await (request.type === "hello" ? await server.connect() : peer).ask(request.type, request);
    assert.equal(answer.type === "error" ? answer.code : undefined, refused[request.type], line);
    if (request.address_for_ms) await peer.must("pardon", { player: id });
    peers.push(peer);
  }
  checkReadable(peers, "version-2-messages.json");
});

test("the game in the docs goes as it is written", async (t) => {
  const peer = await (await Server.start(t)).connect();
  const lines = [...read("docs/first-game.md").matchAll(/^([<>]) (.*)$/gm)];
  let next = 0;
  for (const [, direction, text] of lines) {
    if (direction === ">") {
      peer.socket.send(text.replace("K7QM2XPD", peer.room));
    } else {
      const message = await until(() => peer.inbox.filter(({ type }) => type !== "presence")[next], text);
      assert.deepEqual(message, { ...message, ...JSON.parse(text.replace("K7QM2XPD", peer.room)) });
      next++;
    }
  }
  assert.ok(next >= 9);
});

test("the example bot joins a room and plays it out", async (t) => {
  const server = await Server.start(t);
  const host = await server.guest("Host");
  await host.enter("create", { bot: "perfect", play: false, first: 0, rules: { max_take: 3 } });
  const bot = new Process(t, process.execPath, [
    join(repository, "examples/bot.mjs"),
    `ws://127.0.0.1:${server.port}/ws`,
    host.room,
  ]);
  assert.equal(await bot.status(), 0);
  assert.equal(bot.stdout, "I did not win.\n");
  await host.hears("state", ({ result }) => result?.reason === "last_item");
  assert.ok(read("examples/bot.mjs").split("\n").length < 60);
});

test("bad frames are refused, and the connection stays open", async (t) => {
  const [ada] = await (await Server.start(t)).game();
  for (const frame of ["é", '{"type":"ping"}\0x', "[".repeat(7000) + "]".repeat(7000), ""])
    assert.equal((await ada.raw(frame)).code, "bad_json");
  for (const [take, code] of [
    ["1.5", "bad_request"],
    ["true", "bad_request"],
    ['"1"', "bad_request"],
    ["4294967297", "illegal_move"],
    ["-4294967295", "illegal_move"],
    ["1e999", "illegal_move"],
  ]) {
    assert.equal((await ada.raw(`{"type":"move","room":"${ada.room}","row":0,"take":${take}}`)).code, code);
  }
  for (const text of ["\x1b[2J", "a\u009b", "a\nb", "a\u202e", "x".repeat(301)])
    assert.equal((await ada.ask("say", { text })).field, "text");
  assert.equal((await ada.raw(Buffer.from('{"type":"ping"}'))).code, "bad_request");
  assert.equal((await ada.raw('{"type":"ping"}'.padEnd(16384))).type, "pong");
  ada.socket.send('{"type":', { fin: false });
  assert.equal((await ada.raw('"ping"}')).type, "pong");
  assert.equal(
    (await ada.raw(`{"type":"move","room":"${ada.room}","row":0.0,"take":1.0}`)).ply,
    1,
    "a bare ok is left out",
  );
});

test("a message that is too large or not UTF-8 closes the connection", async (t) => {
  const server = await Server.start(t);
  for (const [frame, code] of [
    ["x".repeat(16385), 1009],
    ["x".repeat(3e6), 1009],
    [Buffer.from([0x22, 0xff, 0x22]), 1007],
  ]) {
    const peer = await server.connect();
    peer.socket.send(frame, { binary: false });
    assert.equal(await peer.closed(), code);
  }
});

test("a thousand pipelined requests are answered whole and in order", async (t) => {
  const [ada] = await (await Server.start(t, ["--no-rate-limits"])).game();
  const asked = Array.from({ length: 1000 }, (_, index) =>
    index % 3 ? ada.ask("say", { text: `${index}` }) : ada.ask("profile"),
  );
  await Promise.all(asked);
  assert.deepEqual(
    ada.inbox.flatMap(({ id }) => id ?? []),
    ada.sent.map(({ id }) => id),
  );
});

test("a finished game and the leaderboard are served as JSON", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits", "--claim-after", "0"]);
  const [ada] = await server.game({ rules: { rows: [2] } });
  assert.equal((await server.get(`/api/games/${ada.room}/1`)).status, 404);
  await ada.move(0, 2);
  const game = await (await server.get(`/api/games/${ada.room.toLowerCase()}/1`)).json();
  assert.deepEqual(game.moves, [
    {
      seat: 0,
      row: 0,
      take: 2,
      mistake: true,
      favoured: 1,
      better: { row: 0, take: 1 },
      why: { rule: "one-one", rows: [1] },
    },
  ]);
  assert.deepEqual(game.result, { winner: 1, reason: "last_item" });
  assert.deepEqual(await (await server.get("/api/leaderboard")).json(), { players: [] });
  // Forfeits are the quickest matches. Ada loses every other one, so that the queue finds her rating near a newcomer's.
  for (let match = 0; match < 12; match++) {
    const newcomer = await server.guest("Newcomer");
    const [stayer, leaver] = match % 2 ? [ada, newcomer] : [newcomer, ada];
    await Promise.all([stayer.must("queue", { rated: true }), leaver.must("queue", { rated: true })]);
    await until(() => ada.room === newcomer.room);
    await leaver.must("leave");
    await stayer.must("claim");
    await stayer.sees((state) => state.game === 2 && state.result);
  }
  const { players } = await (await server.get("/api/leaderboard")).json();
  assert.deepEqual(
    players.map(({ name, matches }) => [name, matches]),
    [["Ada", 12]],
  );
});
