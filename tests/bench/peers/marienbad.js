// The part of Marienbad's protocol that the benchmark uses, in memory. The Bun and `ws` servers share it.

import { randomBytes } from "node:crypto";
import { isLegal, isOver, start, turnOf } from "./nim.js";

const rooms = new Map();
const newId = (bytes) => randomBytes(bytes).toString("hex").toUpperCase();

/** A server that keeps its games replaces these. Each is called before its news is sent. */
export const hooks = { welcomed: () => {}, changed: () => {} };

function publish(room) {
  const { state, sockets } = room;
  state.version++;
  hooks.changed(room);
  const frame = JSON.stringify(state);
  for (const socket of sockets) socket.send(frame);
}

function open(player) {
  const rules = { rows: start(), last: "loses", max_take: null };
  const state = {
    type: "state",
    room: newId(4),
    version: 0,
    status: "waiting",
    rules,
    players: [player, null],
    game: 1,
    ply: 0,
    rows: start(),
    turn: null,
    last_move: null,
    clock: null,
    score: [0, 0],
    result: null,
    rematch: [false, false],
  };
  rooms.set(state.room, { state, sockets: new Set() });
  return rooms.get(state.room);
}

/** Each action returns an error code, or nothing if it succeeds. */
const actions = {
  move(state, seat, { row, take, game, ply }) {
    if (game !== state.game || ply !== state.ply) return "stale_move";
    if (state.turn !== seat) return "not_your_turn";
    if (!isLegal(state.rows, row, take)) return "illegal_move";
    state.rows[row] -= take;
    Object.assign(state, { ply: ply + 1, turn: 1 - seat, last_move: { seat, row, take } });
    if (isOver(state.rows)) {
      state.score[1 - seat]++;
      Object.assign(state, { status: "finished", turn: null, result: { winner: 1 - seat, reason: "last_item" } });
    }
  },
  rematch(state, seat) {
    if (!state.result) return "too_early";
    state.rematch[seat] = true;
    if (state.rematch[1 - seat]) {
      Object.assign(state, {
        status: "playing",
        game: state.game + 1,
        ply: 0,
        rows: start(),
        last_move: null,
        result: null,
        rematch: [false, false],
      });
      state.turn = turnOf(state);
    }
  },
};

/** `client` keeps one connection's player and room. */
export function receive(socket, client, frame) {
  const request = JSON.parse(frame);
  const reply = (message) => socket.send(JSON.stringify({ ...message, id: request.id }));
  if (request.type === "hello") {
    client.player = { id: newId(6), name: request.name, bot: null };
    const token = newId(18);
    hooks.welcomed(client.player, token);
    return reply({ type: "welcome", protocol: 1, player: client.player, token, rooms: [] });
  }
  const room = request.type === "create" ? open(client.player) : rooms.get(request.room);
  if (!room) return reply({ type: "error", code: "no_such_room" });
  const { state } = room;
  if (request.type === "join")
    Object.assign(state, { players: [state.players[0], client.player], status: "playing", turn: 0 });
  const seat = state.players.indexOf(client.player);
  if (request.type in actions) {
    const code = seat < 0 ? "not_seated" : actions[request.type](state, seat, request);
    reply(code ? { type: "error", code } : { type: "ok" });
    return code ? undefined : publish(room);
  }
  room.sockets.add(socket);
  client.room = room;
  reply({ type: "joined", room: state.room, seat: seat < 0 ? null : seat, moves: [] });
  return request.type === "watch" ? socket.send(JSON.stringify(state)) : publish(room);
}

export const leave = (socket, client) => client.room?.sockets.delete(socket);
