// Limits, metrics, logs and options.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { finallyDo, output, Process, program, run, sanitized, scratch, until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

const rejections = (server, cause) => server.metric(`rejections_total{cause="${cause}"}`);

function rawSocket(t, server) {
  const socket = connect(server.port, "127.0.0.1").on("error", () => {});
  finallyDo(t, () => socket.destroy());
  socket.received = "";
  return socket.on("data", (chunk) => (socket.received += chunk));
}

test("a taken port and bad options each get one clear line", async (t) => {
  // With port 0 the system picks one, so this also checks that the server prints the port that it got.
  const { port } = await Server.start(t, [], { port: 0 });
  const env = { XDG_DATA_HOME: scratch(t), MARIENBAD_HOST: "127.0.0.1", MARIENBAD_LOG_LEVEL: "warn" };
  const start = (...flags) => run(t, program("marienbad-server"), flags, { env });
  const taken = await start("--port", port);
  assert.equal(taken.status, 1);
  assert.match(taken.stderr, new RegExp(`^marienbad-server: Cannot listen on port ${port}.*in use.*\n$`));
  for (const flags of [
    ["--port", "70000"],
    ["--bot-delay", "-1"],
    ["--commit-interval", "101"],
    ["--bus", "nats://127.0.0.1:1"],
    ...["example.org", "ftp://a.example", "https://a\vb.example", "https://a.example:port", "https://a.example:70000"]
      .concat("https://me@a.example", "https://a.example/?x", "https://a.example/#x", "https://:80")
      .map((url) => ["--public-url", url, "--port", port]),
    ["--trusted-proxy", "x"],
  ]) {
    const { status, stderr } = await start(...flags);
    assert.ok(status !== 0 && stderr.includes(flags[0]), stderr);
  }
  for (const name of ["marienbad", "marienbad-server"])
    assert.match(await output(t, program(name), ["--version"]), new RegExp(`^${name} \\d+\\.`));
});

test("--public-url takes a URL in any case or script, and serves under its path", async (t) => {
  for (const [given, kept] of [
    ["HTTPS://Example.org:8443/nim/", "https://Example.org:8443/nim"],
    ["https://ним.example/nim", "https://ним.example/nim"],
    ["http://[2001:db8::1]/nim", "http://[2001:db8::1]/nim"],
  ]) {
    const server = await Server.start(t, ["--public-url", given]);
    assert.equal((await server.guest("Ada")).welcome.public_url, kept);
    assert.equal((await server.get("/nim/healthz")).status, 200);
  }
});

test("the default listener starts on a machine with no IPv6", { skip: sanitized }, async (t) => {
  // The server's first socket is its IPv6 listener.
  const wrapper = ["strace", "-D", "-e", "trace=socket", "-e", "inject=socket:error=EAFNOSUPPORT:when=1"];
  const server = await Server.start(t, [], { wrapper, env: { MARIENBAD_HOST: "" } });
  assert.match(server.process.stderr, /AF_INET6.*INJECTED/);
  assert.equal(
    (await fetch(`http://127.0.0.1:${server.port}/healthz`, { headers: { connection: "close" } })).status,
    200,
  );
});

test("flags can also be set by environment variables", async (t) => {
  const [ada] = await (await Server.start(t, [], { env: { MARIENBAD_NO_CHAT: "1" } })).game();
  assert.equal((await ada.ask("say", { text: "hi" })).code, "not_allowed");
  for (const env of [{ MARIENBAD_MAX_ROOMS: "10k" }, { MARIENBAD_LOG_LEVEL: "warning" }, { MARIENBAD_BOT_DELAY: "x" }])
    assert.equal((await run(t, program("marienbad-server"), ["--port", 0], { env })).status, 2);
});

test("half a request, a huge header, junk and a missing hello are all cut short", async (t) => {
  const server = await Server.start(t, ["--handshake-timeout", "1", "--hello-timeout", "1"]);
  const slow = rawSocket(t, server);
  slow.write("GET / HTTP/1.1\r\nX: ");
  const drip = setInterval(() => slow.write("x"), 100);
  finallyDo(t, () => clearInterval(drip));
  await until(() => slow.destroyed);
  assert.equal(await rejections(server, "slow_handshake"), 1);
  for (const [request, status] of [
    [`GET / HTTP/1.1\r\nX: ${"x".repeat(20000)}\r\n\r\n`, 431],
    ["\0\0\r\n\r\n", 400],
    ["POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nhi", 405],
    ["GET / HTTP/1.1\r\n\r\n", 400],
    ["GET /healthz HTTP/1.0\r\n\r\n", 200],
    ["GET http://h/healthz HTTP/1.1\r\nHost: h\r\n\r\n", "200[^]*Date: \\w+, \\d\\d \\w+ \\d{4} [\\d:]{8} GMT"],
    ["GET /ws HTTP/1.1\r\nHost: h\r\n\r\n", "426[^]*Upgrade: websocket"],
    ["GET / HTTP/1.1\r\nHost: h\r\nIf-None-Match: *\r\n\r\n", 304],
  ]) {
    const socket = rawSocket(t, server);
    socket.write(request);
    await once(socket, "close");
    assert.match(socket.received, new RegExp(`^HTTP/1.1 ${status}`));
  }
  assert.equal(await (await server.connect()).closed(), 1008);
});

test("a peer that stops answering pings shows as offline, and keeps its seat", async (t) => {
  const server = await Server.start(t, ["--ping-interval", "1"]);
  const [ada, ben] = await server.game();
  ben.socket.pause();
  await ada.hears("presence", ({ claim_in_ms: away }) => away);
  assert.equal(await rejections(server, "dead_peer"), 1);
  assert.equal((await server.again(ben)).seat, 1);
});

test("a spectator who stops reading is dropped, and the players notice nothing", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits", "--ping-interval", "600"]);
  const [ada, ben] = await server.game();
  const cy = await server.guest("Cy");
  await cy.enter("watch", { room: ada.room });
  cy.socket.pause();
  let said = 0;
  await until(
    async () => {
      await Promise.all(Array.from({ length: 300 }, () => ada.must("say", { text: "🙂".repeat(300) })));
      said += 300;
      return (await rejections(server, "slow_reader")) === 1;
    },
    "the outbox to fill",
    120,
  );
  await ada.move(3, 1);
  await ben.sees(({ ply }) => ply === 1);
  assert.equal(ben.all("chat").length, said);
});

test("a classroom can play from one IP address, and connections beyond a limit are told why", async (t) => {
  const server = await Server.start(t);
  assert.equal((await Promise.all(Array.from({ length: 20 }, () => server.game()))).length, 20);
  for (const [flag, status] of [
    ["--max-connections-per-address", /429/],
    ["--max-connections", /503/],
  ]) {
    const small = await Server.start(t, [flag, 2]);
    const [ada] = await small.game();
    await assert.rejects(small.connect(), status);
    ada.socket.terminate();
    await until(() => small.connect().catch(() => false));
  }
});

test("costly HTTP routes are rate limited for each IP address, but the page and the health check are not", async (t) => {
  const server = await Server.start(t, ["--max-lookups-per-second", "1", "--trusted-proxy", "127.0.0.1"]);
  const status = async (path, address) => {
    const headers = { "x-forwarded-for": address, connection: "close" };
    return (await fetch(`http://127.0.0.1:${server.port}${path}`, { headers })).status;
  };
  const routes = [
    ["/api/leaderboard", 200],
    ["/api/games/AAAAAAAA/1", 404],
    ["/qr.svg?link=http://example.org/r/AAAAAAAA", 200],
  ];
  for (const [index, [path, usual]] of routes.entries()) {
    const address = `192.0.2.${index + 1}`;
    const statuses = await Promise.all(Array.from({ length: 40 }, () => status(path, address)));
    assert.deepEqual(new Set(statuses), new Set([usual, 429]), path);
    assert.ok(statuses.filter((each) => each === usual).length >= 10, path);
    assert.deepEqual([await status("/", address), await status("/healthz", address)], [200, 200]);
  }
});

test("out of descriptors the server waits without spinning, and recovers", { skip: sanitized }, async (t) => {
  const server = await Server.start(t, [], { wrapper: ["prlimit", "--nofile=16:40"] });
  assert.match(await output(t, "prlimit", ["--pid", server.pid, "--nofile", "-o", "SOFT"]), /40/);
  const [ada] = await server.game();
  const flood = Array.from({ length: 60 }, () => rawSocket(t, server));
  await server.process.prints(/accept_failed/);
  const tracer = new Process(t, "strace", ["-e", "trace=accept,accept4,timerfd_settime", "-p", server.pid]);
  await tracer.prints(/(EMFILE[^]*?){4}/);
  assert.doesNotMatch(tracer.stderr, /EMFILE.*\n.*EMFILE/, "two attempts with no timer between them");
  await ada.move(3, 1);
  for (const socket of flood) socket.destroy();
  assert.equal(await server.health(), 200);
});

test("metrics pass promtool, count what happened, and are refused through a proxy", async (t) => {
  const server = await Server.start(t);
  const [ada] = await server.game();
  await ada.move(3, 1);
  await ada.ask("move", { row: 3, take: 1 });
  await output(t, "promtool", ["check", "metrics"], { input: await (await server.get("/metrics")).text() });
  const names = [
    "rooms",
    "moves_total",
    'refusals_total{code="not_your_turn"}',
    "move_latency_seconds_count",
    "healthy",
  ];
  assert.deepEqual(await Promise.all(names.map((name) => server.metric(name))), [1, 1, 1, 1, 1]);
  assert.ok((await server.metric("connections")) >= 3 && (await server.metric("commit_seconds_count")) >= 5);
  for (const header of ["x-forwarded-for", "forwarded", "via"])
    assert.equal((await server.get("/metrics", { [header]: "127.0.0.1" })).status, 403);
});

test("a client can neither flood nor forge the log, which can be JSON", async (t) => {
  const server = await Server.start(t, ["--log-json"]);
  for (let count = 0; count < 30; count++)
    await assert.rejects(server.connect({ origin: 'http://x","level":"forged' }), /403/);
  await server.process.stop();
  const lines = server.process.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    lines.filter(({ level }) => level !== "info").map(({ message }) => message),
    ["turned a connection away: foreign_origin"],
  );
});

test("in a terminal the server shows a QR code that a reader decodes, and in a pipe it shows none", async (t) => {
  const flags = ["--public-url", "https://example.org/nim"];
  const piped = await Server.start(t, flags);
  await piped.process.prints(/Play in a terminal/);
  assert.doesNotMatch(piped.process.stdout, /█/);

  const place = ["--host", "127.0.0.1", "--port", "0", "--database", join(scratch(t), "test.db")];
  const shown = terminal(t, piped, [...place, ...flags], [], [program("marienbad-server")]);
  // Closing its terminal would only make the server read its files again.
  finallyDo(t, () => {
    shown.key("C-c");
    return shown.shows(/ended with 0/);
  });
  const [, code] = await shown.shows(/example.org\/nim\n([ \n▀▄█]*)\n {2}Play in a terminal/);
  const rows = code
    .split("\n")
    .flatMap((line) => ["▀█", "▄█"].map((dark) => [...line.padEnd(80)].map((each) => +dark.includes(each))));
  const thrice = (list) => list.flatMap((each) => [each, each, each]);
  const picture = join(scratch(t), "code.pbm");
  writeFileSync(
    picture,
    `P1 240 ${rows.length * 3}\n${thrice(rows)
      .map((row) => thrice(row).join(" "))
      .join("\n")}\n`,
  );
  assert.equal(await output(t, "zbarimg", ["--quiet", "--raw", "--nodbus", picture]), "https://example.org/nim\n");
});
