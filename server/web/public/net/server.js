// The page's one connection to the server, and helpers for making requests on it.

import { sentences, t } from "../language/text.js";
import { browser, openSocket, tab, urlOf } from "../site.js";
import { notify } from "../widgets/dom.js";
import { Connection, Refusal } from "./connection.js";
import { findObstacle } from "./health.js";
import { Tokens } from "./tokens.js";

/** @param {Tokens} tokens */
export const connectionFor = (tokens) =>
  new Connection({
    tokens,
    open: openSocket,
    obstacle() {
      const signal = AbortSignal.timeout(5000);
      return findObstacle((path) => fetch(urlOf(path), { signal, cache: "no-store" }));
    },
    after(delay, action) {
      const timer = setTimeout(action, delay);
      return () => clearTimeout(timer);
    },
  });

export const tokens = new Tokens(browser, tab);
export const server = connectionFor(tokens);

export const { self } = server;

/** The name that the server gives a guest who has chosen none, or whom the operator has renamed. */
export const guestName = () => `Guest ${self.id.slice(-4)}`;

export const hasChosenName = () => Boolean(self.id) && self.name !== guestName();

/**
 * The user's seat among `players`, or null if the user is not one of them.
 * @param {Players} players
 */
export function ownSeat(players) {
  const seat = players.findIndex((player) => player?.id === self.id);
  return seat < 0 ? null : seat;
}

/** @type {Connection["ask"]} */
export const ask = (type, fields) => server.ask(type, fields);

/**
 * Like `ask`, but retries each second while the server is unavailable or rate-limits the request. Gives up after 30
 * tries, or when `signal` aborts.
 * @template {keyof Requests} Type
 * @param {AbortSignal} signal
 * @param {Type} type
 * @param {Requests[Type]} fields
 */
export async function askWithRetry(signal, type, fields) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask(type, fields);
    } catch (why) {
      if (!(why instanceof Refusal && ["unavailable", "rate_limited"].includes(why.code)) || tries === 30) throw why;
      notify(sentences(why.code === "unavailable" ? t("net.busy") : why.message, t("net.retrying")));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      if (signal.aborted) throw why;
    }
  }
}

/** @param {string} name */
export async function rename(name) {
  await ask("rename", { name });
  self.name = name;
  tokens.rename(name);
}
