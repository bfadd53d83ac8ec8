// Tries codes and tokens on a second connection, so that a wrong one leaves this page's own connection alone.

import { linkCodeLength } from "../codes.js";
import { t } from "../language/text.js";
import { openSocket } from "../site.js";
import { Refusal } from "./connection.js";

/**
 * Says hello with a token or a link code. Resolves to undefined if the server does not know that token or code.
 * @param {{token: string} | {link: string}} proof
 * @param {boolean} [wantsOwnToken] Replaces the welcome's token with a new one for the same player.
 * @returns {Promise<Messages["welcome"] | undefined>}
 */
export function tryHello(proof, wantsOwnToken = false) {
  const socket = openSocket();
  const answered = new Promise((resolve, reject) => {
    /** @type {Messages["welcome"] | undefined} */
    let welcome;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, ...proof }));
    socket.onclose = () => reject(new Error(t("net.unreachable")));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.code === "bad_token") resolve(undefined);
      else if (message.type === "error") reject(new Refusal(message));
      else if (message.type === "token") resolve({ ...welcome, token: message.token });
      else if (message.type === "welcome" && !wantsOwnToken) resolve(message);
      else if (message.type === "welcome") {
        welcome = message;
        socket.send(JSON.stringify({ type: "new_token" }));
      }
    };
    setTimeout(() => socket.close(), 10000);
  });
  return answered.finally(() => socket.close());
}

/**
 * Tries each code in order, and returns the `welcome` for the first that works. A recovery code is itself a token, so
 * it is exchanged for a new token that only this browser has. Throws if every code is wrong.
 * @param {string[]} codes From `findSignInCodes`.
 */
export async function redeem(codes) {
  for (const code of codes) {
    const welcome = await (code.length === linkCodeLength ? tryHello({ link: code }) : tryHello({ token: code }, true));
    if (welcome) return welcome;
  }
  throw new Error(
    codes[0]?.length === linkCodeLength ? t("refusal.unknown_link_code") : t("sign_in.wrong_recovery_code"),
  );
}
