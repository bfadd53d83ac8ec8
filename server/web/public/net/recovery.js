// A recovery code is the token of a device that exists only on paper.

import { address } from "../site.js";
import { ask } from "./server.js";

/**
 * Asks each in turn on a connection of its own, and gives the last answer.
 * @param {...object} requests
 * @returns {Promise<Message>}
 */
function asAnotherDevice(...requests) {
  const socket = new WebSocket(address("ws").replace(/^http/, "ws"));
  const answered = new Promise((resolve, reject) => {
    const next = () => socket.send(JSON.stringify({ ...requests.shift(), id: 1 }));
    socket.onopen = next;
    socket.onclose = () => reject(new Error("The server cannot be reached. Try again."));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.code === "bad_token") reject(new Error("That recovery code is mistyped, or was signed out."));
      else if (message.type === "error") reject(new Error(message.message));
      else if (message.id && requests.length > 0) next();
      else if (message.id) resolve(message);
    };
    setTimeout(() => socket.close(), 10000);
  });
  return answered.finally(() => socket.close());
}

export async function makeRecoveryCode() {
  const { code } = await ask("link", {});
  const welcome = /** @type {Messages["welcome"]} */ (
    await asAnotherDevice({ type: "hello", protocol: 1, link: code })
  );
  return welcome.token.replace(/(.{6})(?!$)/g, "$1-");
}

/**
 * A link code for the player whose token this is.
 * @param {string} token
 */
export const recover = async (token) =>
  /** @type {Messages["link"]} */ (await asAnotherDevice({ type: "hello", protocol: 1, token }, { type: "link" })).code;
