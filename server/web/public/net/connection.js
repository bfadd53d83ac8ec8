// The one WebSocket. It comes back by itself, as the same player, and repeats what is safe to repeat.

import { notify } from "../widgets/dom.js";
import { address, browser, tab } from "../site.js";

/** An `error` from the server. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @typedef {{message: {type: string}, sent: boolean, resolve(reply: any): void, reject(why: Error): void}} Asked */

const notRepeatable = new Set(["hello", "create", "learn", "say", "resign"]);
/** @type {Map<number, Asked>} */
const unanswered = new Map();
/** @type {Set<(event: ServerEvent) => void>} */
const listeners = new Set();
/** @type {WebSocket | undefined} */
let socket;
/** @type {{code: string, resolve(): void, reject(why: unknown): void} | undefined} */
let linking;
let lastId = 0;
let ready = false;
let failures = 0;
let retryTimer = 0;
let probeTimer = 0;

/** Who this page is. Empty until the first `welcome`. */
export const self = { id: "", name: "", publicUrl: "", lanUrl: "" };

/** A tab that took the other seat of its own room keeps that second guest to itself. */
const tokens = () => (tab.get("apart") ? tab : browser);

/**
 * Calls `listener` for each event until `signal` aborts. After a reconnection it gets `{type: "resumed"}`, and what
 * it asks then goes out before anything is repeated.
 * @param {AbortSignal} signal
 * @param {(event: ServerEvent) => void} listener
 */
export function listen(signal, listener) {
  if (!signal.aborted) listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/**
 * Sends a request, as soon as there is a connection. Rejects with a Refusal.
 * @template {keyof Replies} Type
 * @param {Type} type
 * @param {object} [fields]
 * @returns {Promise<Replies[Type]>}
 */
export function ask(type, fields = {}) {
  return new Promise((resolve, reject) => {
    const asked = { message: { type, ...fields }, sent: false, resolve, reject };
    unanswered.set(++lastId, asked);
    if (ready || type === "hello") transmit(lastId, asked);
  });
}

/**
 * The same, trying again while the server is unavailable.
 * @type {typeof ask}
 */
export async function insist(type, fields) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask(type, fields);
    } catch (why) {
      if (!(why instanceof Refusal && why.code === "unavailable") || tries === 30) throw why;
      notify("The server is busy. Trying again…");
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/**
 * @param {number} id
 * @param {Asked} asked
 */
function transmit(id, asked) {
  asked.sent = true;
  socket?.send(JSON.stringify({ ...asked.message, id }));
}

/** @param {MessageEvent<string>} frame */
function receive(frame) {
  clearTimeout(probeTimer);
  const message = JSON.parse(frame.data);
  const asked = unanswered.get(message.id);
  unanswered.delete(message.id);
  if (message.type === "error") {
    asked?.reject(new Refusal(message));
    return;
  }
  asked?.resolve(message);
  for (const listener of [...listeners]) listener(message);
}

/** Says hello by a link code, else by token, else as a new guest. */
async function identify() {
  const wish = linking;
  linking = undefined;
  if (wish) {
    try {
      const welcome = await ask("hello", { protocol: 1, link: wish.code });
      tab.set("apart", null);
      wish.resolve();
      return welcome;
    } catch (why) {
      wish.reject(why);
    }
  }
  try {
    return await ask("hello", { protocol: 1, token: tokens().get("token") });
  } catch (why) {
    if (!(why instanceof Refusal && why.code === "bad_token")) throw why;
    return ask("hello", { protocol: 1 });
  }
}

async function greet() {
  const mine = socket;
  try {
    const welcome = await identify();
    const returning = self.id !== "";
    tokens().set("token", welcome.token);
    Object.assign(self, welcome.player, { publicUrl: welcome.public_url ?? "", lanUrl: welcome.lan_url ?? "" });
    if (failures > 0) notify("");
    failures = 0;
    ready = true;
    if (returning) for (const listener of [...listeners]) listener({ type: "resumed" });
    for (const [id, asked] of unanswered) if (!asked.sent) transmit(id, asked);
  } catch (why) {
    if (socket === mine) lose(why instanceof Error ? why.message : undefined);
  }
}

function hangUp() {
  clearTimeout(retryTimer);
  clearTimeout(probeTimer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
  ready = false;
  for (const [id, asked] of unanswered) {
    if (asked.sent && notRepeatable.has(asked.message.type)) {
      unanswered.delete(id);
      asked.reject(new Error("The connection was lost before the answer came."));
    }
    asked.sent = false;
  }
}

function lose(why = "The connection is lost. Reconnecting…") {
  hangUp();
  notify(why, true);
  const ceiling = Math.min(5000, 250 * 2 ** failures++);
  retryTimer = setTimeout(connect, ceiling * (0.5 + Math.random() / 2));
}

export function connect() {
  hangUp();
  socket = new WebSocket(address("ws").replace(/^http/, "ws"));
  socket.onopen = greet;
  socket.onmessage = receive;
  socket.onclose = () => lose();
  probeTimer = setTimeout(lose, 10000);
}

/** A page cannot see the server's pings, so it sends its own. Any answer at all clears the deadline. */
function probe() {
  if (!ready) return;
  socket?.send('{"type":"ping"}');
  clearTimeout(probeTimer);
  probeTimer = setTimeout(lose, 6000);
}

function wake() {
  if (socket) probe();
  else connect();
}

setInterval(probe, 15000);
addEventListener("online", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());

/** Goes on as a new guest, in this tab only. */
export function becomeSecondGuest() {
  tab.set("apart", "yes");
  tab.set("token", null);
  connect();
}

/**
 * Becomes the player who made `code` on another device.
 * @param {string} code
 * @returns {Promise<void>}
 */
export function linkDevice(code) {
  return new Promise((resolve, reject) => {
    linking = { code, resolve, reject };
    connect();
  });
}
