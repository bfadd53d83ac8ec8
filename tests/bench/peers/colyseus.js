// Nim on Colyseus, in memory. Each change is sent at once as a patch, and not on the 50 ms tick.

import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { announce, isLegal, isOver, start, turnOf } from "./nim.js";

const State = schema({
  change: "uint16",
  game: "uint16",
  ply: "uint16",
  score0: "uint16",
  score1: "uint16",
  rematch: "uint16",
  rows: ["uint8"],
});

class Nim extends Room {
  seats = [];

  onCreate() {
    this.state = Object.assign(new State(), { change: 0, game: 1, ply: 0, score0: 0, score1: 0, rematch: 0 });
    this.state.rows.push(...start());
    this.patchRate = null;
    this.onMessage("move", (client, { row, take }) => this.move(this.seats.indexOf(client), row, take));
    this.onMessage("rematch", (client) => this.rematch(this.seats.indexOf(client)));
  }

  onJoin(client) {
    if (this.seats.length < 2) this.seats.push(client);
  }

  move(seat, row, take) {
    const { state } = this;
    if (seat !== turnOf(state) || !isLegal(state.rows, row, take)) return;
    state.rows[row] -= take;
    state.ply++;
    if (isOver(state.rows)) state[`score${1 - seat}`]++;
    this.publish();
  }

  rematch(seat) {
    const { state } = this;
    if (seat < 0 || !isOver(state.rows)) return;
    state.rematch |= 1 << seat;
    if (state.rematch === 3) {
      Object.assign(state, { game: state.game + 1, ply: 0, rematch: 0 });
      start().forEach((size, row) => (state.rows[row] = size));
    }
    this.publish();
  }

  publish() {
    this.state.change++;
    this.broadcastPatch();
  }
}

// Ping as often as Marienbad does. Colyseus's default of every 3 s would make its idle cost look worse.
const server = new Server({
  transport: new WebSocketTransport({ pingInterval: 20000 }),
  greet: false,
  gracefullyShutdown: false,
});
server.define("nim", Nim);
await server.listen(Number(process.argv[2]), "127.0.0.1", 4096);
announce(process.argv[2]);
