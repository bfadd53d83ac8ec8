// The parts of the page that need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { findRoom, findSignInCodes } from "../../server/web/public/codes.js";
import { useCatalogue } from "../../server/web/public/language/text.js";
import { Connection } from "../../server/web/public/net/connection.js";
import { findObstacle } from "../../server/web/public/net/health.js";
import { Tokens } from "../../server/web/public/net/tokens.js";
import { endingOf, isConcluded, nameSuffix, updateMoves } from "../../server/web/public/room-logic.js";
import { catalogue } from "../support/catalogues.js";

const english = catalogue("en");
useCatalogue(english, "en");

/** The cases that the terminal client must pass too. */
const shared = JSON.parse(readFileSync(new URL("../fixtures/client-logic.json", import.meta.url), "utf8"));

for (const { name, events, moves: expected } of shared.move_lists) {
  test(`move list: ${name}`, () => {
    let moves, before;
    for (const fields of events) {
      const event = { ...shared.defaults[fields.type], ...fields };
      moves = event.type === "joined" ? event.moves : updateMoves(moves, before, event);
      before = event.type === "joined" ? undefined : event;
    }
    assert.deepEqual(moves, expected);
  });
}

for (const { name, player, opponent, shown } of shared.names) {
  test(`name: ${name}`, () =>
    assert.equal(player.name + nameSuffix(player, [player, opponent], (role) => role), shown));
}

for (const { name, state: fields, ending, concluded } of shared.endings) {
  const state = { ...shared.defaults.state, ...fields };
  test(`ending: ${name}`, () => assert.deepEqual([endingOf(state), isConcluded(state)], [ending, concluded]));
}

/** A connection whose sockets and timer are in the test's hands. */
function rig(stored = {}) {
  const shelf = (map) => ({ get: (key) => map.get(key) ?? null, set: (key, value) => map.set(key, value) });
  const world = {
    sockets: [],
    events: [],
    blocked: null,
    tokens: new Tokens(shelf(new Map(Object.entries(stored))), shelf(new Map())),
  };
  const connection = new Connection({
    tokens: world.tokens,
    obstacle: async () => world.blocked,
    open() {
      const socket = { sent: [], send: (frame) => socket.sent.push(JSON.parse(frame)), close() {} };
      return (world.socket = world.sockets[world.sockets.length] = socket);
    },
    after(delay, action) {
      world.timer = { delay, action };
      return () => (world.timer = undefined);
    },
  });
  connection.listen(null, (event) => world.events.push(event));
  world.answer = (reply) => {
    world.socket.onmessage({ data: JSON.stringify({ ...reply, id: world.socket.sent.at(-1).id }) });
    return settle();
  };
  world.welcome = (name) => world.answer({ type: "welcome", token: `${name}'s`, player: { id: name, name } });
  world.admit = (name) => (world.socket.onopen(), world.welcome(name));
  connection.connect();
  return [connection, world];
}

test("an unanswered request brings a new socket within 3 s, and only what is safe is sent again", async () => {
  const [connection, world] = rig({ token: "Ada's" });
  await world.admit("Ada");
  const said = connection.ask("say", { room: "R", text: "hi" });
  void connection.ask("move", { room: "R", row: 0, take: 1, game: 1, ply: 0 });
  assert.ok(world.timer.delay <= 3000);
  world.timer.action();
  await assert.rejects(said, /lost before the answer/);
  await world.timer.action();
  await world.admit("Ada");
  assert.deepEqual(
    world.socket.sent.map(({ type, token }) => token ?? type),
    ["Ada's", "move"],
  );
  assert.ok(world.timer.delay > 3000, "a slow line gets longer");
});

test("a visitor is anonymous until a request needs an identity, which is then sent once", async () => {
  const [connection, world] = rig();
  world.socket.onopen();
  await world.answer({ type: "welcome", player: { id: "anonymous", name: "Anonymous" } });
  void connection.ask("watch", { room: "R" });
  await world.answer({ type: "joined" });
  assert.deepEqual([world.sockets.length, world.socket.sent[0].anonymous, world.tokens.current()], [1, true, null]);

  void connection.ask("say", { room: "R", text: "hi" });
  await world.admit("Guest");
  const sent = world.sockets.map((socket) =>
    socket.sent.map(({ type, anonymous }) => (anonymous ? "anonymous" : type)),
  );
  assert.deepEqual(sent, [
    ["anonymous", "watch"],
    ["hello", "say"],
  ]);
  assert.equal(world.tokens.current(), "Guest's");
  assert.ok(!world.events.some(({ type }) => type === "became" || type === "offline"));
});

test("no socket is tried while HTTP says that it would fail", async () => {
  const [, world] = rig();
  world.blocked = "Too many connections.";
  world.socket.onclose({ code: 1006 });
  for (let tries = 0; tries < 20; tries++) await world.timer.action();
  assert.deepEqual(
    [world.sockets.length, world.events.at(-1).why, world.timer.delay <= 5000],
    [1, world.blocked, true],
  );
  world.blocked = null;
  await world.timer.action();
  assert.equal(world.sockets.length, 2);
});

test("only the server's own answer over HTTP, and no proxy's, makes a socket worth trying", async () => {
  for (const [status, body, fileStatus, obstacle] of [
    [200, "ok", 200, null],
    [503, "unavailable: the store cannot be written", 200, null],
    [403, "Forbidden", 200, null],
    [429, "Too many connections.", 200, english["net.too_many_connections"]],
    ...[404, 502, 503, 504, 521].map((each) => [each, "no healthy upstream", each, ""]),
  ]) {
    const get = async (path) => new Response(body, { status: path === "healthz" ? status : fileStatus });
    assert.equal(await findObstacle(get), obstacle, `${status} ${body}`);
  }
});

test("a token that the server has forgotten is set aside, and its owner is told", async () => {
  const [, world] = rig({ token: "old", name: "Ada" });
  world.socket.onopen();
  await world.answer({ type: "error", code: "bad_token", message: "" });
  await world.welcome("Guest");
  assert.deepEqual([world.events.at(-1).why, world.tokens.former()], ["forgotten", [{ token: "old", name: "Ada" }]]);
});

for (const cause of ["chosen", "followed"]) {
  test(`a token that is revoked while the page is switching to it (${cause}) is not a silent change of player`, async () => {
    for (const [isClosedFirst, why] of [
      [false, "forgotten"],
      [true, "signed_out"],
    ]) {
      const [connection, world] = rig();
      await world.admit("Ada");
      world.tokens.keep({ token: "Ben's", player: { id: "Ben", name: "Ben" } }, "shared");
      connection.change(cause);
      if (isClosedFirst) world.socket.onclose({ code: 4001 });
      world.socket.onopen();
      await world.answer({ type: "error", code: "bad_token", message: "" });
      await world.welcome("Guest");
      assert.deepEqual(world.events.at(-1), { type: "became", why, redraw: true });
    }
  });
}

test("what one player asked is never sent as the next", async () => {
  const [connection, world] = rig({ token: "Ada's" });
  await world.admit("Ada");
  const renamed = connection.ask("rename", { name: "Delphine" });
  world.socket.onclose({ code: 4001 });
  await assert.rejects(renamed, /no longer the same player/);
  await world.admit("Guest");
  assert.deepEqual([world.socket.sent.length, world.events.at(-1).why], [1, "signed_out"]);
});

test("a sign-in code is found as people copy it from paper or paste it", () => {
  const examples = readFileSync(new URL("../fixtures/sign-in-codes.txt", import.meta.url), "utf8");
  for (const [, code, pasted] of examples.matchAll(/^([\w-]+) <- (.*)$/gm))
    assert.equal(findSignInCodes(pasted.replaceAll("\\n", "\n"))[0] ?? "-", code, pasted);
});

test("a player is set aside once, however many of their tokens this browser has had", () => {
  const [, { tokens }] = rig();
  for (const [token, id] of [
    ["first", "Alice"],
    ["second", "Alice"],
    ["third", "Bob"],
    ["fourth", "Alice"],
    ["fifth", "Cy"],
  ])
    tokens.keep({ token, player: { id, name: id } }, "shared");
  assert.deepEqual(
    tokens.former().map(({ token }) => token),
    ["fourth", "third"],
  );
});

test("a room is found whatever has been done to its link or its code", () => {
  const link = "https://example.org/nim/r/K7QM2XPD";
  const links = [
    `(${link})`,
    `${link}!`,
    `"${link}"`,
    `Join me: ${link}`,
    link.toUpperCase(),
    `${link}/?fbclid=abc`,
    `${link}#x`,
    "example.org/k7qm2xpd/",
  ];
  for (const pasted of [
    ...links,
    "K7QM–2XPD",
    "k7qm 2xpd",
    "K7QM%202XPD",
    "Room code: K7QM-2XPD.",
    "the password is k7qm2xpd",
    "Ｋ７ＱＭー２ＸＰＤ",
  ])
    assert.equal(findRoom(pasted), "r/K7QM2XPD", pasted);
  assert.equal(findRoom(`${link.replace("/r/", "/g/")}/2.`), "g/K7QM2XPD/2");
  for (const pasted of ["", "come and play sometime", `${link} ${link.replace("K7", "AA")}`, "%zz"])
    assert.equal(findRoom(pasted), null, pasted);
});
