// Marienbad's protocol on Node's `ws` package, with no framework.

import { WebSocketServer } from "ws";
import { leave, receive } from "./marienbad.js";
import { announce } from "./nim.js";

const server = new WebSocketServer({ host: "127.0.0.1", port: Number(process.argv[2]), maxPayload: 16384 }, () =>
  announce(server.address().port),
);
server.on("connection", (socket) => {
  const client = {};
  socket.on("error", () => {});
  socket.on("message", (frame) => receive(socket, client, frame));
  socket.once("close", () => leave(socket, client));
});
