// The Bun server again, but keeping its games as Marienbad does: in SQLite, with a write-ahead log and a full sync,
// before anybody is shown them. Everything that arrives in one turn of the event loop shares a commit.

/* global Bun */
import { Database } from "bun:sqlite";
import { hooks, leave, receive } from "./marienbad.js";
import { announce, tlsFiles } from "./nim.js";

const database = new Database(process.env.DATABASE);
database.run(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
  PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000;
  CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT, token TEXT) WITHOUT ROWID;
  CREATE TABLE rooms (number INTEGER PRIMARY KEY, state TEXT);
  CREATE TABLE games (serial INTEGER PRIMARY KEY, room TEXT, game INTEGER, seat0 TEXT, seat1 TEXT, winner INTEGER, moves TEXT);
  CREATE INDEX games_seat0 ON games (seat0);
  CREATE INDEX games_seat1 ON games (seat1);`);
const [begin, commit, addPlayer, addRoom, changeRoom, addGame] = [
  "BEGIN IMMEDIATE",
  "COMMIT",
  "INSERT INTO players VALUES (?, ?, ?)",
  "INSERT INTO rooms (state) VALUES (?)",
  "UPDATE rooms SET state = ? WHERE number = ?",
  "INSERT INTO games (room, game, seat0, seat1, winner, moves) VALUES (?, ?, ?, ?, ?, ?)",
].map((sql) => database.prepare(sql));

/** The outboxes whose frames wait for the open transaction. Null if none is open. */
let waiting = null;

function openTransaction() {
  if (waiting) return;
  waiting = [];
  begin.run();
  setImmediate(() => {
    commit.run();
    for (const outbox of waiting) outbox.flush();
    waiting = null;
  });
}

class Outbox {
  frames = [];

  send(frame) {
    openTransaction();
    if (this.frames.push(frame) === 1) waiting.push(this);
  }

  flush() {
    const { socket, frames } = this;
    if (frames.length === 1) socket.send(frames[0]);
    else socket.cork(() => frames.forEach((frame) => socket.send(frame)));
    frames.length = 0;
  }
}

hooks.welcomed = ({ id, name }, token) => {
  openTransaction();
  addPlayer.run(id, name, token);
};

hooks.changed = (room) => {
  const { room: code, version, players, game, ply, last_move: move, score, result, rematch } = room.state;
  const isNewMove = ply > 0 && room.moves.length < 2 * ply;
  room.moves = ply === 0 ? "" : isNewMove ? `${room.moves}${move.row}${move.take}` : room.moves;
  const stored = `${code} ${version} ${players[0].id} ${players[1]?.id} ${game} ${score} ${rematch} ${room.moves}`;
  openTransaction();
  if (room.number) changeRoom.run(stored, room.number);
  else room.number = addRoom.run(stored).lastInsertRowid;
  if (result && isNewMove) addGame.run(code, game, players[0].id, players[1].id, result.winner, room.moves);
};

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: Number(process.argv[2]),
  tls: tlsFiles(Bun.file),
  fetch: (request) =>
    server.upgrade(request, { data: new Outbox() }) ? undefined : new Response(null, { status: 426 }),
  websocket: {
    maxPayloadLength: 16384,
    open: (socket) => void (socket.data.socket = socket),
    message: ({ data }, frame) => void receive(data, data, frame),
    close: ({ data }) => void leave(data, data),
  },
});
announce(server.port);
