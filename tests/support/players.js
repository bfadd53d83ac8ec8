// Players who keep playing through whatever happens to the server, and remember all that they were shown.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { Peer } from "./server.js";
import { finallyDo, seeded, until } from "./processes.js";

export class Crowd {
  /** Maps "room/game/ply" to "row:take", for every move that a client saw or that the server acknowledged. */
  seen = new Map();
  faults = [];
  rooms = [];
  #members = [];
  #playing = true;

  /** Opens `rooms` rooms, each with two players and a spectator, whose connections are spread over `servers`. */
  static async gather(t, servers, rooms, seed = 1) {
    const crowd = Object.assign(new Crowd(), { servers, random: seeded(seed) });
    finallyDo(t, () => crowd.disperse());
    for (let index = 0; index < rooms; index++) {
      const at = (offset) => servers[(index + offset) % servers.length];
      const [ada, ben] = await at(0).game({ clock: { initial_ms: 600000 } }, at(1));
      crowd.rooms.push(ada.room);
      for (const [offset, peer] of [ada, ben, await at(2).guest("Cy")].entries()) {
        const member = { token: peer.welcome.token, room: ada.room, version: 0, attempts: index + offset };
        peer.socket.terminate();
        crowd.#members.push(member);
        member.done = crowd.#keepPlaying(member);
      }
    }
    return crowd;
  }

  async #keepPlaying(member) {
    while (this.#playing) {
      try {
        const server = this.servers[member.attempts++ % this.servers.length];
        const peer = (member.peer = await Peer.connect(null, `${server.url}/ws`, { handshakeTimeout: 2000 }));
        const closed = new Promise((done) => peer.socket.once("close", done));
        if (!this.#playing) peer.socket.terminate();
        peer.onMessage = (message) => message.type === "state" && this.#onState(member, peer, message);
        await peer.hello({ token: member.token });
        await peer.must("watch", { room: member.room });
        await closed;
      } catch {
        member.peer?.socket.terminate();
      }
      await pause(10); // Back-off.
    }
  }

  #note(room, game, ply, { row, take }) {
    const key = `${room}/${game}/${ply}`;
    if ((this.seen.get(key) ?? `${row}:${take}`) !== `${row}:${take}`)
      this.faults.push(`two different moves were shown for ${key}`);
    this.seen.set(key, `${row}:${take}`);
  }

  async #onState(member, peer, state) {
    const { room, game, ply, rows, version } = state;
    peer.inbox.length = peer.sent.length = 0;
    if (version < member.version) this.faults.push(`${room} fell from version ${member.version} to ${version}`);
    member.version = version;
    if (state.last_move) this.#note(room, game, ply - 1, state.last_move);
    const open = [...rows.keys()].filter((row) => rows[row] > 0);
    const row = open[this.random(Math.max(open.length, 1))];
    const move = peer.seat !== null && state.turn === peer.seat && { row, take: 1 + this.random(rows[row]), game, ply };
    const again = peer.seat !== null && state.result && !state.rematch[peer.seat];
    while ((move || again) && this.#playing && peer.state === state) {
      const answer = await (move ? peer.ask("move", move) : peer.ask("rematch"));
      if (move && answer.type === "ok") this.#note(room, game, ply, move);
      if (answer.code === "not_seated") this.faults.push(`a player in ${room} was told that they are not`);
      if (answer.code !== "unavailable") return;
      await pause(50); // Back-off.
    }
  }

  /** Waits until every member of every room has seen `changes` more states than anyone there has so far. */
  async progress(changes = 3) {
    const inRoom = (room) => this.#members.filter((member) => member.room === room);
    const goals = this.rooms.map((room) => [room, Math.max(...inRoom(room).map((member) => member.version)) + changes]);
    await until(
      () => goals.every(([room, goal]) => inRoom(room).every((member) => member.version >= goal)),
      "every room to go on",
    );
  }

  async disperse() {
    this.#playing = false;
    for (const member of this.#members) member.peer?.socket.terminate();
    await Promise.all(this.#members.map((member) => member.done));
  }

  /** Checks that every move that any client saw is in the server's store. */
  async audit(server) {
    await this.disperse();
    const auditor = await server.guest("Auditor");
    const games = new Map();
    for (const [key, shown] of this.seen) {
      const [room, game, ply] = key.split("/");
      if (!games.has(`${room}/${game}`)) {
        let stored = await auditor.ask("analysis", { room, game: Number(game) });
        if (stored.code === "no_such_game") {
          stored = await auditor.enter("watch", { room });
          if (auditor.state.game !== Number(game))
            stored = await auditor.must("analysis", { room, game: Number(game) });
        }
        games.set(`${room}/${game}`, stored.moves);
      }
      const move = games.get(`${room}/${game}`)[ply];
      assert.equal(`${move?.row}:${move?.take}`, shown, `the move ${key} was seen, and is not stored`);
    }
    assert.deepEqual(this.faults, []);
    assert.ok(this.seen.size > 0);
    return this.seen.size;
  }
}
