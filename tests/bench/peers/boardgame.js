// Nim on boardgame.io, in memory. A rematch is sent as a move, which is cheaper than boardgame.io's `playAgain`.

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { announce, isLegal, isOver, start, turnOf } from "./nim.js";

const nim = {
  name: "nim",
  disableUndo: true,
  setup: () => ({ game: 1, ply: 0, rows: start(), score: [0, 0], rematches: 0 }),
  turn: {
    minMoves: 1,
    maxMoves: 1,
    order: { first: () => 0, next: ({ G }) => (isOver(G.rows) ? G.rematches : turnOf(G)) },
  },
  moves: {
    take({ G, playerID }, row, take) {
      if (!isLegal(G.rows, row, take)) return INVALID_MOVE;
      G.rows[row] -= take;
      G.ply++;
      if (isOver(G.rows)) G.score[1 - playerID]++;
    },
    rematch({ G }) {
      if (!isOver(G.rows)) return INVALID_MOVE;
      if (++G.rematches === 2) Object.assign(G, { game: G.game + 1, ply: 0, rows: start(), rematches: 0 });
    },
  },
};

const server = Server({ games: [nim], origins: false });
// `run` cannot be given an IP address to listen on, and a benchmark should not be reachable from other machines.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
await server.run(Number(process.argv[2]));
announce(process.argv[2]);
