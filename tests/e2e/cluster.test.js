// Three nodes on real PostgreSQL and NATS.

import assert from "node:assert/strict";
import test from "node:test";
import { startCluster, startNats, startPostgres, startRelay } from "../support/engines.js";
import { Crowd } from "../support/players.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";

const healthIs = (nodes, status) =>
  until(async () => (await Promise.all(nodes.map((node) => node.health()))).every((each) => each === status));

test("clients see one server: rooms, presence, chat, the list, matches, history and identities", async (t) => {
  const { nodes } = await startCluster(t);
  const [ada, ben] = await nodes[0].game({ public: true }, nodes[1]);
  const cy = await nodes[2].guest("Cy");
  await cy.enter("watch", { room: ada.room });
  await ben.hears("presence", ({ online, spectators }) => online.every(Boolean) && spectators === 1);
  await ada.move(3, 2);
  await ben.sees(({ ply }) => ply === 1);
  const answers = await Promise.all([
    ben.ask("move", { row: 0, take: 5 }),
    ben.ask("ping"),
    ben.ask("move", { row: 0, take: 1 }),
    ben.ask("join", { room: "ZZZZZZZZ" }),
  ]);
  assert.deepEqual(
    answers.map(({ type, code }) => code ?? type),
    ["illegal_move", "pong", "ok", "no_such_room"],
  );
  assert.deepEqual(
    ben.inbox.flatMap(({ id }) => id ?? []),
    ben.sent.map(({ id }) => id),
  );
  await cy.must("say", { text: "psst" });
  await ben.must("say", { text: "hi" });
  assert.equal((await ada.hears("chat")).text, "hi");
  await ben.must("rename", { name: "Benoît" });
  await cy.sees(({ players }) => players[1].name === "Benoît");
  await ada.must("remove", { player: cy.welcome.player.id });
  await cy.hears("closed");
  await ben.must("resign");
  const twin = await (await nodes[2].connect()).hello({ link: (await ben.must("link")).code });
  assert.equal((await twin.must("history")).games.length, 1);
  await ben.must("sign_out_others");
  assert.equal(await twin.closed(), 4001);

  const codes = [ada.room];
  for (let count = 0; count < 110; count++)
    codes.unshift((await [ada, ben, cy][count % 3].must("create", { public: true })).room);
  const first = await cy.must("list");
  const second = await ben.must("list", { after: first.next });
  assert.deepEqual(
    [...first.rooms, ...second.rooms].map(({ room }) => room),
    codes,
  );
  assert.equal(second.next, null);

  const matched = [];
  // Each pair is new, because the queue makes a player wait until their last timed game is over.
  for (const index of nodes.keys()) {
    const pair = [await nodes[index].guest("Di"), await nodes[(index + 1) % nodes.length].guest("Ed")];
    for (const peer of pair) await peer.must("queue", { rated: true });
    await until(() => pair[0].room === pair[1].room && pair.every(({ state }) => state?.rated));
    matched.push(pair[0].room);
  }
  assert.equal(new Set(matched).size, 3);
});

test("rooms from the queue are spread over the nodes, and a player is notified on any node", async (t) => {
  const { nodes } = await startCluster(t);
  for (let match = 0; match < 12; match++) {
    const [ada, ben] = [await nodes[0].guest("Ada"), await nodes[1].guest("Ben")];
    const idle = await nodes[2].again(ada);
    for (const peer of [ada, ben]) await peer.must("queue");
    await Promise.all([ada, ben].map((peer) => peer.sees(({ status }) => status === "playing")));
    assert.equal((await idle.hears("notice")).room, ada.room);
  }
  const rooms = await Promise.all(nodes.map((node) => node.metric("rooms")));
  assert.ok(
    rooms.every((count) => count > 0),
    `${rooms}`,
  );
});

test("a node that is cut off sends its clients elsewhere, and nobody loses on time for it", async (t) => {
  const [postgres, nats] = [await startPostgres(t), await startNats(t)];
  let cut = false;
  const unlessCut = (chunk) => (cut ? null : chunk);
  const ports = [nats.port, await startRelay(t, nats.port, () => ({ up: unlessCut, down: unlessCut }))];
  const nodes = [];
  for (const port of ports)
    nodes.push(await Server.start(t, ["--bus", `nats://127.0.0.1:${port}`], { database: postgres.url }));
  const [ada, ben] = await nodes[0].game({ clock: { initial_ms: 3000 } }, nodes[1]);
  await ada.move(3, 1);
  cut = true;
  assert.equal(await ben.closed(), 1012);
  await (await nodes[0].again(ben)).move(3, 1);
});

test("an unreadable room with no owner is set aside, and every node goes on", async (t) => {
  const { nodes, postgres } = await startCluster(t);
  await postgres.sql("INSERT INTO rooms (code, state) VALUES (1, 'junk')");
  await until(async () => (await postgres.sql("SELECT count(*) FROM damaged_rooms")) === "1");
  assert.match(nodes.map(({ process }) => process.stderr).join(), /room 00000001 cannot be read/);
  const [ada] = await nodes[0].game({}, nodes[1]);
  await ada.move(3, 1);
  assert.deepEqual(await Promise.all(nodes.map((node) => node.health())), [200, 200, 200]);
});

test("when the owner is killed, its room goes on elsewhere with nothing lost and no clock charged", async (t) => {
  const { nodes } = await startCluster(t);
  const [ada, ben] = await nodes[0].game({ clock: { initial_ms: 60000 } }, nodes[1]);
  const crowd = await Crowd.gather(t, nodes, 3);
  await ada.move(3, 1);
  await crowd.progress();
  await nodes[0].process.stop("SIGKILL");
  const move = { row: 3, take: 1, game: 1, ply: 1 };
  await until(async () => (await ben.ask("move", move)).type === "ok");
  const { clock } = await ben.sees(({ ply }) => ply === 2);
  assert.ok(clock.remaining_ms[1] > 56000, "the five seconds of the lease were charged");
  await ben.hears("presence", ({ online }) => !online[0] && online[1]);
  await crowd.progress();
  await crowd.audit(nodes[2]);
});

test("a node that was frozen past its lease commits and shows nothing stale, and rejoins", async (t) => {
  const { nodes } = await startCluster(t);
  const [ada, ben] = await nodes[0].game({}, nodes[1]);
  const crowd = await Crowd.gather(t, nodes, 3);
  await crowd.progress();
  await nodes[0].process.freeze();
  const stale = ada.ask("move", { row: 0, take: 1, game: 1, ply: 0 });
  const elsewhere = await until(() => nodes[2].again(ada).catch(() => false));
  await elsewhere.move(3, 7);
  nodes[0].process.thaw();
  assert.match((await stale).code, /unavailable|stale_move/);
  await ada.sees(({ ply }) => ply === 1);
  assert.ok([ada, ben].every((peer) => peer.all("state").every(({ rows }) => rows[0] === 1)));
  await crowd.progress();
  await crowd.audit(nodes[0]);
});

test("while PostgreSQL or NATS is down requests are unavailable, and the cluster recovers by itself", async (t) => {
  const { nodes, postgres, nats } = await startCluster(t);
  const crowd = await Crowd.gather(t, nodes, 3);
  const [ada, ben] = await nodes[0].game({}, nodes[1]);
  for (const [engine, signal, mover] of [
    [nats, "SIGKILL", ada],
    [postgres, "SIGQUIT", ben],
  ]) {
    await crowd.progress();
    await engine.process.stop(signal);
    await healthIs(nodes, 503);
    assert.equal((await mover.ask("move", { row: 3, take: 1 })).code, "unavailable");
    await engine.start();
    await healthIs(nodes, 200);
    // A request can still be unavailable for a moment after the nodes report health, so retry as a client would.
    const { game, ply } = await mover.sees(({ turn }) => turn === mover.seat);
    await until(async () => (await mover.ask("move", { row: 3, take: 1, game, ply })).code !== "unavailable");
    await Promise.all([ada, ben].map((peer) => peer.sees((state) => state.ply === ply + 1)));
  }
  await crowd.progress();
  await crowd.audit(nodes[1]);
});

test("a rolling restart under load interrupts no game", async (t) => {
  const { nodes, postgres } = await startCluster(t);
  const crowd = await Crowd.gather(t, nodes, 6);
  for (const node of nodes) {
    assert.equal(await node.process.stop(), 0);
    assert.equal(await postgres.sql("SELECT count(*) FROM nodes"), "2", "the lease was given up, not left to run out");
    await crowd.progress();
    await node.start();
  }
  await crowd.progress();
  await crowd.audit(nodes[0]);
});

test("a request, an answer or a state that the bus drops is repaired, and nothing happens twice", async (t) => {
  let doomed = [];
  const dropOne = () => {
    let pending = "";
    return {
      down(chunk) {
        pending += chunk;
        let passed = "";
        for (let line; (line = /^(?:MSG .* (\d+)|.*)\r\n/.exec(pending));) {
          const size = line[0].length + (line[1] ? Number(line[1]) + 2 : 0);
          if (pending.length < size) break;
          if (doomed.length > 0 && pending.slice(0, size).includes(doomed[0])) doomed.shift();
          else passed += pending.slice(0, size);
          pending = pending.slice(size);
        }
        return passed;
      },
    };
  };
  const { nodes } = await startCluster(t, (nats) => startRelay(t, nats.port, dropOne));
  const [ada, ben] = await nodes[0].game({}, nodes[1]);
  doomed = ['"type":"state"'];
  await ada.move(3, 1);
  await ben.sees(({ ply }) => ply === 1);
  assert.deepEqual(doomed, []);
  doomed = ['"type":"call"', '"type":"answer"'];
  assert.equal((await ben.ask("move", { row: 3, take: 1 })).type, "ok");
  assert.deepEqual((await ben.sees(({ ply }) => ply === 2)).rows, [1, 3, 5, 5]);
  assert.deepEqual(doomed, []);
  doomed = ['"type":"unsubscribe"'];
  ben.socket.terminate();
  await ada.hears("presence", ({ claim_in_ms: away }) => away);
  assert.deepEqual(doomed, []);
  doomed = ['"enter":'];
  const seekers = await Promise.all([0, 1, 2, 1].map((index) => nodes[index].guest("Cy")));
  for (const peer of seekers) await peer.must("queue", { rated: true });
  await Promise.all(seekers.map((peer) => peer.sees(({ rated }) => rated)));
  assert.deepEqual([doomed, new Set(seekers.map(({ room }) => room)).size], [[], 2]);
});

test("an inbox follows rooms on other nodes, and is right at once after their owner is killed", async (t) => {
  const { nodes } = await startCluster(t);
  const [ada, ben] = await nodes[0].game({ clock: { initial_ms: 600000 } }, nodes[1]);
  const phone = await (await nodes[2].connect()).hello({ token: ben.welcome.token });
  const latest = (condition) =>
    until(
      () => condition(phone.all("inbox").at(-1).items),
      () => JSON.stringify(phone.all("inbox").at(-1)),
    );
  await phone.must("inbox");
  await ada.move(3, 1);
  await latest(([{ kind, reason }]) => kind === "your_turn" && reason === "clock");
  await nodes[0].process.stop("SIGKILL");
  const laptop = await (await nodes[1].connect()).hello({ token: ada.welcome.token });
  assert.deepEqual(
    (await laptop.must("inbox")).items.map(({ kind, rows }) => [kind, rows]),
    [["playing", [1, 3, 5, 6]]],
  );
  await until(async () => (await ben.ask("resign")).type === "ok");
  await latest((items) => items.length === 0);
  await laptop.hears("inbox", ({ items }) => items[0]?.result?.winner === 0);
});

test("the queue waits for a timed game on another node", async (t) => {
  const { nodes } = await startCluster(t);
  for (const node of nodes) {
    const [ada, ben] = await node.game({ clock: { initial_ms: 600000 } });
    const [cy, di] = [await node.guest("Cy"), await node.guest("Di")];
    for (const peer of [ada, cy, di]) await peer.must("queue");
    assert.equal((await cy.sees(() => true)).room, (await di.sees(() => true)).room);
    const ed = await node.guest("Ed");
    await ed.must("queue");
    await ben.must("resign");
    assert.ok((await ed.sees(() => true)).players.some(({ name }) => name === "Ada"));
  }
});

test("a flood of `list` is answered from a recent page, and the lobby is shared between addresses on all nodes", async (t) => {
  const { nodes } = await startCluster(t);
  const open = async (node, localAddress, title) =>
    (await node.guest("Host", { localAddress })).must("create", { public: true, title });
  const { room } = await open(nodes[0], "127.3.0.1", "Other");
  const reader = await nodes[1].guest("Reader");
  for (const { rooms } of await Promise.all(Array.from({ length: 200 }, () => reader.must("list"))))
    assert.equal(rooms[0].room, room);
  for (let count = 0; count < 90; count++) await open(nodes[count % 3], "127.2.0.1", "Hog");
  await until(async () => (await reader.must("list")).rooms.length === 91);
  const { rooms } = await reader.must("lobby");
  assert.deepEqual([rooms.length, rooms.at(-1).room], [25, room]);
});
