// The server's own TLS: records of any shape, slow readers, and the limit on handshakes.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import test from "node:test";
import { connect as connectTls } from "node:tls";
import { certify, startRelay } from "../support/engines.js";
import { finallyDo, output, Process, until } from "../support/processes.js";
import { Peer, Server } from "../support/server.js";

async function startSecure(t, flags = []) {
  const { cert, key } = await certify(t);
  const server = await Server.start(t, ["--tls-cert", cert, "--tls-key", key, ...flags]);
  const trust = { ca: readFileSync(cert), servername: "localhost" };
  server.connect = (options, port = server.port) =>
    Peer.connect(t, `https://127.0.0.1:${port}/ws`, { ...trust, ...options });
  server.shakeHands = async (options) => {
    const socket = connectTls({ port: server.port, host: "127.0.0.1", ...trust, ...options }).on("error", () => {});
    finallyDo(t, () => socket.destroy());
    await once(socket, "secureConnect");
    return socket;
  };
  return server;
}

for (const maxVersion of ["TLSv1.2", "TLSv1.3"]) {
  test(`${maxVersion}: many messages in one record, and one message in many, are all served`, async (t) => {
    const server = await startSecure(t, ["--no-rate-limits"]);
    const ada = await server.guest("Ada", { maxVersion });
    ada.socket._socket.cork();
    const pings = Array.from({ length: 2000 }, () => ada.must("ping"));
    ada.socket._socket.uncork();
    await Promise.all(pings);
    ada.socket._socket.setMaxSendFragment(512);
    assert.equal((await ada.raw(`{"type": "ping"${" ".repeat(15000)}}`)).type, "pong");
  });
}

test("a record that arrives in two parts is served, and holds nobody else up meanwhile", async (t) => {
  const server = await startSecure(t);
  let held = null;
  const up = (chunk) => {
    if (held === null) return chunk;
    const waiting = held + chunk;
    held = waiting.slice(-5);
    return waiting.slice(0, -5);
  };
  const ada = await server.connect({}, await startRelay(t, server.port, () => ({ up })));
  held = "";
  const first = ada.must("ping");
  await until(() => held);
  await (await server.guest("Ben")).must("ping");
  void ada.ask("ping");
  assert.equal((await first).type, "pong");
});

test("a reader who pauses gets everything afterwards, in order", async (t) => {
  const server = await startSecure(t, ["--no-rate-limits"]);
  const [ada] = await server.game();
  const cy = await server.guest("Cy");
  await cy.enter("watch", { room: ada.room });
  cy.socket.pause();
  const texts = Array.from({ length: 600 }, (_, index) => `${index} ${"🙂".repeat(290)}`);
  for (const text of texts) await ada.must("say", { text });
  cy.socket.resume();
  await until(() => cy.all("chat").length === texts.length);
  assert.deepEqual(
    cy.all("chat").map(({ text }) => text),
    texts,
  );
});

test("a session can be resumed", async (t) => {
  const server = await startSecure(t);
  const first = await server.shakeHands();
  const [session] = await once(first.resume(), "session");
  assert.ok((await server.shakeHands({ session })).isSessionReused());
});

test("handshakes are charged to their IP address by the CPU time that they take", async (t) => {
  // The allowance for handshakes is then 5 ms of CPU time, and that for connections is one of ten.
  const server = await startSecure(t, ["--max-work-per-second", 6, "--handshake-timeout", 600]);
  void (async () => {
    for (;;) (await server.shakeHands({ ecdhCurve: "P-521", localAddress: "127.2.0.1" })).destroy();
  })().catch(() => {});
  await server.process.prints(/the rate limit "handshakes" is slowing requests, the latest from 127\.2\.0\.1/);
  assert.equal((await (await server.connect()).ask("ping")).type, "pong");
});

test("a few key updates are taken, and a client that keeps sending them is cut off", async (t) => {
  const server = await startSecure(t, ["--handshake-timeout", 600]);
  const connectAndUpdate = async (times) => {
    const client = new Process(t, "openssl", ["s_client", `127.0.0.1:${server.port}`]);
    for (let sent = 1; sent <= times && client.running; sent++) {
      client.type("K");
      await until(() => !client.running || client.stderr.split("KEYUPDATE").length > sent);
    }
    return client;
  };
  const modest = await connectAndUpdate(3);
  modest.type("GET /healthz HTTP/1.0\r\n\r");
  await modest.prints(/200 OK/);
  await (await connectAndUpdate(40)).status();
});

test("many handshakes from one IP address at once all take their turn", async (t) => {
  const server = await startSecure(t, ["--handshake-timeout", 600]);
  const sockets = await Promise.all(Array.from({ length: 100 }, () => server.shakeHands()));
  assert.ok(sockets.every(({ authorized }) => authorized));
});

test("a handshake that fails or stalls is cut short, and the server goes on", async (t) => {
  const server = await startSecure(t, ["--handshake-timeout", 1]);
  for (const bytes of ["\x16\x03\x01\x02\x00\x01", "GET / HTTP/1.1\r\n", "\x01\x02\x03\x04\x05\x06", ""]) {
    const socket = connect(server.port, "127.0.0.1").on("error", () => {});
    socket.resume().write(bytes, "latin1");
    await until(() => socket.destroyed);
  }
  const input = "GET /healthz HTTP/1.0\r\n\r\n";
  assert.match(await output(t, "openssl", ["s_client", "-ign_eof", `127.0.0.1:${server.port}`], { input }), /200 OK/);
});

test("plain HTTP is sent on to https, or told to use it, and is served nothing", async (t) => {
  const server = await startSecure(t);
  const plain = `http://127.0.0.1:${server.port}`;
  const response = await fetch(`${plain}/r/K7QM2XPD?a=1`, { redirect: "manual" });
  assert.equal(response.status, 307);
  assert.equal(response.headers.get("location"), `https://127.0.0.1:${server.port}/r/K7QM2XPD?a=1`);
  await assert.rejects(Peer.connect(t, `${plain}/ws`), /307/);

  for (const request of ["GET /healthz HTTP/1.0", "GET / HTTP/1.1\r\nHost: a@b", "GET .b HTTP/1.1\r\nHost: a"]) {
    const socket = connect(server.port, "127.0.0.1").end(`${request}\r\n\r\n`);
    const answer = (await socket.toArray()).join("");
    assert.match(answer, /^HTTP\/1.1 400 [^]*Begin the URL with https:/);
    assert.doesNotMatch(answer, /^Location/m);
  }
});
