// Web Push, from the real server to a push service on loopback.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { startCluster } from "../support/engines.js";
import { output, program, scratch, until } from "../support/processes.js";
import { publicUrl, readAuthorization, startPushService } from "../support/push.js";
import { key, keyFile, Server } from "../support/server.js";

async function setUp(t, ...answers) {
  const service = await startPushService(t);
  const server = await Server.start(t, service.flags);
  const [ada, ben] = [await server.guest("Ada"), await server.guest("Zoë <b>")];
  const phone = service.newDevice(...answers);
  await ada.must("push", phone.subscription);
  const challenge = () => ben.must("create", { opponent: ada.welcome.player.id });
  return { service, server, ada, ben, phone, challenge };
}

const counts = (server, outcome, count) =>
  until(async () => (await server.metric(`pushes_total{outcome="${outcome}"}`)) === count, `${count} ${outcome}`);

test("a notification is encrypted for its browser, and signed with the key in welcome", async (t) => {
  const { service, ada, phone, challenge } = await setUp(t);
  const { room } = await challenge();
  const { headers, ...notification } = await phone.gets(1);
  assert.deepEqual(notification, {
    kind: "challenge",
    text: "Zoë <b> challenges you.",
    reason: "challenge",
    name: "Zoë <b>",
    room,
  });
  assert.deepEqual([headers["content-encoding"], headers.ttl, headers.topic], ["aes128gcm", "86400", room]);
  const { exp, ...claims } = readAuthorization(headers.authorization);
  assert.deepEqual(claims, { key: ada.welcome.push_key, aud: service.origin, sub: publicUrl });
  assert.ok(exp > Date.now() / 1000 && exp < Date.now() / 1000 + 86400);
});

test("a ban takes a challenge out of a sleeper's inbox, and they are told of the game that it ends", async (t) => {
  const service = await startPushService(t);
  const server = await Server.start(t, [...service.flags, "--operator-key-file", keyFile(t)]);
  const [ada, ben] = await server.game();
  await ada.move(0, 1);
  await ben.move(1, 1);
  await ada.move(2, 1);
  const phone = service.newDevice();
  await ada.must("push", phone.subscription);
  await ben.must("create", { opponent: ada.welcome.player.id });
  await phone.gets(1);
  ada.socket.terminate();
  await ben.hears("presence", ({ online }) => !online[ada.seat]);

  const operator = await server.guest("Olga");
  await operator.must("operate", { key });
  await operator.must("sanction", { player: ben.welcome.player.id, kind: "ban", reason: "Abuse" });
  assert.equal((await phone.gets(2)).kind, "result");

  await server.restart();
  const woken = await (await server.connect()).hello({ token: ada.welcome.token });
  const { items } = await woken.must("inbox");
  assert.deepEqual(
    items.map(({ kind, room, result }) => [kind, room, result?.winner]),
    [["result", ada.room, ada.seat]],
  );
});

test("push is off without an https:// URL, and with --no-push", async (t) => {
  const service = await startPushService(t);
  for (const flags of [[], ["--public-url", "http://nim.test"], [...service.flags, "--no-push"]]) {
    const ada = await (await Server.start(t, flags)).guest("Ada");
    assert.equal(ada.welcome.push_key, undefined);
    assert.equal((await ada.ask("push", service.newDevice().subscription)).reason, "push_off");
  }
});

test("a subscription with another host or a bad key is refused", async (t) => {
  const { service, ada, phone } = await setUp(t);
  const cases = [
    [{ endpoint: "https://localhost:1/device" }, "push_host_unknown"],
    [{ endpoint: phone.subscription.endpoint.replace("https", "http") }, "push_endpoint_malformed"],
    [{ endpoint: `${service.origin}@localhost:1/` }, "push_endpoint_malformed"],
    [{ p256dh: Buffer.alloc(65, 4).toString("base64url") }, "push_key_malformed"],
    [{ auth: "short" }, "push_secret_malformed"],
  ];
  for (const [change, reason] of cases)
    assert.equal((await ada.ask("push", { ...phone.subscription, ...change })).reason, reason);
});

test("a redirect is not followed, a failure is tried again, and a dead subscription is removed", async (t) => {
  const { service, server, ada, phone, challenge } = await setUp(t);
  const elsewhere = service.newDevice();
  phone.answers.push([307, { location: elsewhere.subscription.endpoint }], [503], [410]);
  await challenge();
  await counts(server, "failed", 1);
  const { room } = await challenge();
  await counts(server, "gone", 1);
  assert.deepEqual(
    phone.received.slice(1).map((each) => each.room),
    [room, room],
  );

  const laptop = service.newDevice();
  await ada.must("push", laptop.subscription);
  await challenge();
  await counts(server, "sent", 1);
  assert.deepEqual([phone.received.length, elsewhere.received.length, laptop.received.length], [3, 0, 1]);
});

test("a push service that hangs holds up no move, no other device and no shutdown", async (t) => {
  const { service, server, ada, ben, phone, challenge } = await setUp(t, "never");
  const laptop = service.newDevice();
  await ada.must("push", laptop.subscription);
  await challenge();
  await phone.gets(1);
  await ada.enter("create", { first: 1, days_per_move: 1 });
  await ada.must("leave");
  await ben.enter("join", { room: ada.room });
  await ben.move(0, 1);
  await until(() => laptop.received.some(({ kind }) => kind === "your_turn"));
  assert.equal(phone.received.length, 1);
  await server.process.stop();
  assert.equal(await server.process.status(), 0);
});

test("the key and the subscriptions are in a backup", async (t) => {
  const { service, server, ada, phone } = await setUp(t);
  const database = join(scratch(t), "copy.db");
  await output(t, program("marienbad-server"), ["backup", database, "--database", server.database]);
  const ben = await (await Server.start(t, service.flags, { database })).guest("Ben");
  await ben.must("create", { opponent: ada.welcome.player.id });
  assert.equal(readAuthorization((await phone.gets(1)).headers.authorization).key, ada.welcome.push_key);
});

test("three nodes share one key, and send one notification for each thing", async (t) => {
  const service = await startPushService(t);
  const { nodes } = await startCluster(t, undefined, service.flags);
  const [ada, ben, cy] = await Promise.all(nodes.map((node) => node.guest("Ben")));
  assert.equal(new Set([ada, ben, cy].map(({ welcome }) => welcome.push_key)).size, 1);
  const phone = service.newDevice();
  await ada.must("push", phone.subscription);
  await ada.enter("create", { first: 1, days_per_move: 1 });
  await ada.must("leave");
  await ben.enter("join", { room: ada.room });
  await phone.gets(1);
  await ben.move(0, 1);
  await phone.gets(2);
  await ben.must("resign");
  await phone.gets(3);
  await cy.must("create", { opponent: ada.welcome.player.id });
  await phone.gets(4);
  assert.deepEqual(
    phone.received.map(({ kind }) => kind),
    ["started", "your_turn", "result", "challenge"],
  );
});
