// The real server, the real terminal client, and a plain protocol client.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { finallyDo, freePort, Process, program, scratch, until } from "./processes.js";

export const key = "the key of a test's operator";

/** Writes an operator's key file with a byte order mark and CRLF, as Notepad would, and returns its path. */
export function keyFile(t, text = key) {
  const path = join(scratch(t), "operator.key");
  writeFileSync(path, `\uFEFF${text}\r\n`);
  return path;
}

export class Server {
  /** `wrapper` is a command that the server runs under. */
  static async start(t, flags = [], { database = join(scratch(t), "test.db"), env = {}, wrapper = [], port } = {}) {
    port ??= await freePort();
    const server = Object.assign(new Server(), { t, flags, database, env, wrapper, port });
    return server.start();
  }

  /** Starts the server. A restart uses the same port and database. */
  async start() {
    const env = { MARIENBAD_HOST: "127.0.0.1", MARIENBAD_BOT_DELAY: "0", ...this.env };
    const [command, ...args] = [
      ...this.wrapper,
      program("marienbad-server"),
      "--port",
      this.port,
      "--database",
      this.database,
      ...this.flags,
    ];
    this.process = new Process(this.t, command, args, { env });
    [, this.url, this.port] = await this.process.prints(/^listening on (https?:\/\/.*:(\d+))\n/m);
    this.pid = this.process.child.pid;
    return this;
  }

  async restart(signal) {
    await this.process.stop(signal);
    return this.start();
  }

  get = (path, headers = {}) =>
    fetch(this.url + path, { headers: { connection: "close", ...headers }, redirect: "manual" });
  health = async () => (await this.get("/healthz")).status;
  connect = (options) => Peer.connect(this.t, `${this.url}/ws`, options);

  async metric(name) {
    const lines = (await (await this.get("/metrics")).text()).split("\n");
    return Number(lines.find((line) => line.startsWith(`marienbad_${name} `))?.split(" ")[1] ?? 0);
  }

  async guest(name, options) {
    return (await this.connect(options)).hello({ name });
  }

  /** A connection with no identity. */
  async onlooker() {
    return (await this.connect()).hello({ anonymous: true });
  }

  /** Opens a standing table with one row of two. A visitor moves first, and wins by taking one. Returns its host. */
  async table(fields = {}) {
    const host = await this.guest("Host");
    const terms = { bot: "perfect", play: false, standing: true, public: true, first: 0, rules: { rows: [2] } };
    await host.enter("create", { ...terms, title: "Chez M", ...fields });
    return host;
  }

  /** Another connection of the same player, in the same room. */
  async again(peer) {
    const twin = await (await this.connect()).hello({ token: peer.welcome.token });
    if (peer.room) await twin.enter("watch", { room: peer.room });
    return twin;
  }

  /** Starts a game, and returns its players: Ada, who moves first, and Ben. */
  async game(fields = {}, bensServer = this) {
    const [ada, ben] = [await this.guest("Ada"), await bensServer.guest("Ben")];
    await ada.enter("create", { first: 0, ...fields });
    await ben.enter("join", { room: ada.room });
    await ada.sees((state) => state.status === "playing");
    return [ada, ben];
  }

  /** Starts the terminal client with piped input. Its saved identities last as long as this `Server`. */
  client(args, options = {}) {
    this.home ??= scratch(this.t);
    const env = { XDG_STATE_HOME: this.home, MARIENBAD_SERVER: this.url, ...options.env };
    return new Process(this.t, program("marienbad"), args, { ...options, env });
  }
}

export class Peer {
  sent = [];
  inbox = [];
  #waiting = new Map();
  #lastId = 0;

  /** Rejects with the HTTP status in its message if the upgrade is refused. */
  static async connect(t, url, options = {}) {
    const peer = new Peer();
    peer.socket = new WebSocket(url.replace(/^http/, "ws"), options);
    if (t) finallyDo(t, () => peer.socket.terminate());
    peer.socket.on("message", (frame) => peer.#receive(JSON.parse(frame)));
    peer.socket.on("error", () => {});
    peer.socket.on("close", (code) => {
      peer.closeCode = code;
      for (const answer of peer.#waiting.values()) answer({ type: "error", code: "disconnected" });
    });
    await once(peer.socket, "open");
    return peer;
  }

  #receive(message) {
    this.inbox.push(message);
    if (message.type === "joined") Object.assign(this, { room: message.room, seat: message.seat, state: undefined });
    if (message.type === "state" && message.room === this.room) this.state = message;
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
    this.onMessage?.(message);
  }

  /** Sends a request and returns its answer, even an error. `room` defaults to the room last entered. */
  ask(type, fields = {}) {
    const inRoom =
      /^(leave|move|resign|claim|rematch|say|mute|remove|hint|takeback|decline|give_time|close|line|unline|who|allow_chat|evaluate)$/.test(
        type,
      );
    const request = { type, id: `#${++this.#lastId}`, ...(inRoom && { room: this.room }), ...fields };
    if (this.closeCode) return Promise.resolve({ type: "error", code: "disconnected" });
    this.sent.push(request);
    this.socket.send(JSON.stringify(request));
    return new Promise((answer) => this.#waiting.set(request.id, answer));
  }

  async must(type, fields) {
    const answer = await this.ask(type, fields);
    assert.notEqual(answer.type, "error", JSON.stringify(answer));
    return answer;
  }

  /** Sends a frame as it is, and returns the next message other than presence. */
  raw(frame, options) {
    const count = this.inbox.length;
    this.socket.send(frame, options ?? {});
    return until(() => this.inbox.slice(count).find(({ type }) => type !== "presence"));
  }

  async hello(fields) {
    this.welcome = await this.must("hello", { protocol: 1, ...fields });
    return this;
  }

  async enter(type, fields) {
    const joined = await this.must(type, fields);
    await this.sees(() => true);
    return joined;
  }

  async move(row, take) {
    const { game, ply, undone, version } = await this.sees((state) => state.turn === this.seat);
    await this.must("move", { row, take, game, ply, undone });
    await this.sees((state) => state.version > version);
  }

  sees = (condition) =>
    until(
      () => this.state && condition(this.state) && this.state,
      () => `${condition} in ${JSON.stringify(this.state)}`,
    );
  hears = (type, condition = () => true) => until(() => this.all(type).find(condition), `${type} where ${condition}`);
  all = (type) => this.inbox.filter((message) => message.type === type);
  closed = () => until(() => this.closeCode, "the connection to close");
}
