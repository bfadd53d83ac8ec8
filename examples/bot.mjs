// A bot that joins a room and plays one game: node examples/bot.mjs ws://localhost:1357/ws K7QM-2XPD
// It needs the `ws` package. Its play is random; `choose` is where yours gets clever.
import WebSocket from "ws";

const [url, room] = process.argv.slice(2);
const socket = new WebSocket(url);
const send = (request) => socket.send(JSON.stringify(request));
const below = (bound) => Math.floor(Math.random() * bound);
let seat = null;

function choose({ rows, rules }) {
  const open = [...rows.keys()].filter((row) => rows[row] > 0);
  const row = open[below(open.length)];
  return { row, take: 1 + below(Math.min(rows[row], rules.max_take ?? Infinity)) };
}

socket.on("open", () => {
  send({ type: "hello", protocol: 1, program: true, name: "Example program" });
  send({ type: "join", room });
});

socket.on("message", (frame) => {
  const message = JSON.parse(frame);
  if (message.type === "joined") {
    seat = message.seat;
  } else if (message.type === "state" && message.result) {
    console.log(message.result.winner === seat ? "I won." : "I did not win.");
    socket.close();
  } else if (message.type === "state" && message.turn === seat) {
    // With game and ply, a move can never be played twice or on the wrong board.
    send({ type: "move", room, game: message.game, ply: message.ply, ...choose(message) });
  } else if (message.type === "error" || message.type === "closed") {
    console.error(message.message ?? "The room has closed.");
    process.exit(1);
  }
});
