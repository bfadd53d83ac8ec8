// Marienbad's protocol on Bun.serve, which uses uWebSockets.

/* global Bun */
import { leave, receive } from "./marienbad.js";
import { announce, tlsFiles } from "./nim.js";

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: Number(process.argv[2]),
  tls: tlsFiles(Bun.file),
  fetch: (request) => (server.upgrade(request, { data: {} }) ? undefined : new Response(null, { status: 426 })),
  websocket: {
    maxPayloadLength: 16384,
    message: (socket, frame) => void receive(socket, socket.data, frame),
    close: (socket) => void leave(socket, socket.data),
  },
});
announce(server.port);
