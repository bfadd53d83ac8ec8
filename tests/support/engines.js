// Real PostgreSQL and NATS on free loopback ports, and relays that drop or delay traffic.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { finallyDo, freePort, output, Process, scratch } from "./processes.js";
import { Server } from "./server.js";

export const withSbin = { PATH: `${process.env.PATH}:/usr/sbin` };

function postgresProgram(name) {
  const versions = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql").sort((a, b) => b - a) : [];
  return versions.length > 0 ? `/usr/lib/postgresql/${versions[0]}/bin/${name}` : name;
}

export async function startPostgres(t) {
  const folder = scratch(t);
  const port = await freePort();
  const user = { cwd: folder };
  if (process.getuid() === 0) {
    // PostgreSQL refuses to run as root.
    [user.uid, user.gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
    chownSync(folder, user.uid, user.gid);
  }
  await output(
    t,
    postgresProgram("initdb"),
    ["-D", folder, "-U", "nim", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"],
    user,
  );
  const postgres = {
    port,
    url: `postgresql://nim@127.0.0.1:${port}/postgres?sslmode=disable`,
    sql: async (statement) => (await output(t, postgresProgram("psql"), [postgres.url, "-Atc", statement])).trim(),
    /** Starts psql. Without `input` it stays open, and runs whatever the test types into it. */
    session: (input) =>
      new Process(t, postgresProgram("psql"), [postgres.url, "-Atq", "-v", "ON_ERROR_STOP=1"], { input }),
    async start() {
      const args = ["-D", folder, "-p", port, "-h", "127.0.0.1", "-k", ""];
      postgres.process = new Process(t, postgresProgram("postgres"), args, { ...user, lastSignal: "SIGQUIT" });
      await postgres.process.prints(/ready to accept connections/);
      return postgres;
    },
  };
  return postgres.start();
}

/** Starts NATS. A test can change the returned object's `flags` before it restarts NATS. */
export async function startNats(t, flags = []) {
  const port = await freePort();
  const nats = {
    port,
    flags,
    url: `nats://127.0.0.1:${port}`,
    async start() {
      nats.process = new Process(t, "nats-server", ["-a", "127.0.0.1", "-p", port, ...nats.flags], { env: withSbin });
      await nats.process.prints(/Server is ready/);
      return nats;
    },
  };
  return nats.start();
}

/**
 * Relays TCP to a loopback port. For each connection, `filters()` returns the functions `up` and `down`. Each takes a
 * chunk as Latin-1 text, and returns the text to forward, or null to close the connection. While `lingers()` is true,
 * the server's side stays open after the client's side has closed.
 */
export async function startRelay(t, port, filters) {
  const sockets = new Set();
  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    const { up = (chunk) => chunk, down = (chunk) => chunk, lingers = () => false } = filters();
    for (const [from, to, filter] of [
      [client, server, up],
      [server, client, down],
    ]) {
      sockets.add(from);
      from.on("error", () => {}).on("close", () => (to === server && lingers()) || to.destroy());
      from.setEncoding("latin1").on("data", (chunk) => {
        const passed = filter(chunk);
        if (passed === null) from.destroy();
        else to.write(passed, "latin1");
      });
    }
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  finallyDo(t, () => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  return relay.address().port;
}

/** An HTTP proxy that sends every tunnel to one loopback port, and records each tunnel's target and credentials. */
export async function startProxy(t, port) {
  const asked = [];
  const proxy = createHttpServer().on("connect", (request, near) => {
    asked.push([request.url, request.headers["proxy-authorization"]]);
    const far = connect(port, "127.0.0.1", () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  finallyDo(t, () => proxy.close());
  return { asked, port: proxy.address().port };
}

/** The nodes start together, on an empty database. `busPort` may put a relay in front of NATS. */
export async function startCluster(t, busPort = (nats) => nats.port, more = [], limited = false) {
  const [postgres, nats] = [await startPostgres(t), await startNats(t)];
  const flags = ["--bus", `nats://127.0.0.1:${await busPort(nats)}`, ...more];
  if (!limited) flags.push("--no-rate-limits");
  const nodes = await Promise.all([1, 2, 3].map(() => Server.start(t, flags, { database: postgres.url })));
  // Until a node has found the other two, its lists leave out their rooms and players.
  for (const node of nodes) await node.process.prints(/found node.*found node/s);
  return { postgres, nats, nodes };
}

/** Relays TCP to a loopback port, adding `delay` milliseconds in each direction. Returns the relay's port. */
export async function startSlowRelay(t, port, delay) {
  const sockets = new Set();
  const line = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.add(from);
      from.on("data", (chunk) => setTimeout(() => to.write(chunk), delay));
      from.on("error", () => {}).on("close", () => setTimeout(() => to.destroy(), delay));
    }
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  finallyDo(t, () => [line.close(), sockets.forEach((socket) => socket.destroy())]);
  return line.address().port;
}

/** Makes a self-signed certificate for `name`, and returns its files. */
export async function certify(t, folder = scratch(t), name = "localhost") {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test -addext subjectAltName=DNS:${name}`;
  await output(t, "openssl", [...request.split(" "), "-out", cert, "-keyout", key]);
  return { folder, cert, key };
}
