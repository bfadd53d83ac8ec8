// One WebSocket that comes back by itself, as the same player, and repeats what is safe to repeat. It touches nothing
// of the browser's but what it is given.

/** An `error` from the server. */
export class Refusal extends Error {
  /** @param {Messages["error"]} error */
  constructor({ code, message }) {
    super(message.replace('The field "name"', "A name").replace('The field "text"', "What you say"));
    this.code = code;
  }
}

/**
 * @typedef {{request: {type: string}, sent: boolean, resolve(reply: any): void, reject(why: Error): void}} Asked
 * @typedef {object} World
 * @property {() => Pick<WebSocket, "send" | "close" | "onopen" | "onmessage" | "onclose">} open
 * @property {() => Promise<string | null>} obstacle Why a socket would fail now, asked over HTTP; or null.
 * @property {import("./tokens.js").Tokens} tokens
 * @property {(delay: number, action: () => void) => () => void} after Returns what cancels it.
 */

/** @type {Record<Unrepeatable, true>} */
const unrepeatable = {
  hello: true,
  create: true,
  resign: true,
  say: true,
  learn: true,
  delete_identity: true,
  takeback: true,
  decline: true,
  give_time: true,
  open_tournament: true,
};
const signedOut = 4001;
const lost = "The connection is lost. Reconnecting…";
const playerChanged = "You are no longer the same player here, so that was not done.";
/** In milliseconds: how long a request may go unanswered, and how long a quiet line goes with no ping. */
const [patience, quietest, quietestAtEase] = [2500, 15000, 40000];

export class Connection {
  /** Who this page is. Empty until the first `welcome`. */
  self = { id: "", name: "", publicUrl: "", lanUrl: "" };

  /** No game is in view, so a dead line may take longer to notice. */
  atEase = false;

  /**
   * Why the operator does not let this page in, while that lasts. Every request fails with it meanwhile.
   * @type {Refusal | undefined}
   */
  refusal;

  #world;
  /** @type {ReturnType<World["open"]> | undefined} */
  #socket;
  /** @type {Map<number, Asked>} */
  #unanswered = new Map();
  /** @type {Set<(event: ServerEvent) => void>} */
  #listeners = new Set();
  /** @type {IdentityChange | undefined} */
  #changing;
  #token = "";
  #lastId = 0;
  #ready = false;
  #failures = 0;
  /** Time-outs in a row. Each doubles the patience, so that a slow line is not cut for ever. */
  #timeouts = 0;
  #cancelTimer = () => {};

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * Calls `listener` for each event until `signal` aborts. What it asks on `connected` goes out before any repeats.
   * @param {AbortSignal | null} signal
   * @param {(event: ServerEvent) => void} listener
   */
  listen(signal, listener) {
    if (!signal?.aborted) this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Sends a request, as soon as there is a connection. Rejects with a Refusal.
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Requests[Type]} fields
   * @returns {Promise<Reply<Type>>}
   */
  ask(type, fields) {
    if (this.refusal && type !== "hello") return Promise.reject(this.refusal);
    return new Promise((resolve, reject) => {
      const asked = { request: { type, ...fields }, sent: false, resolve, reject };
      this.#unanswered.set(++this.#lastId, asked);
      if (this.#ready || type === "hello") this.#transmit(this.#lastId, asked);
    });
  }

  connect() {
    this.#hangUp();
    const socket = (this.#socket = this.#world.open());
    socket.onopen = () => this.#greet();
    socket.onmessage = (frame) => this.#receive(JSON.parse(frame.data));
    socket.onclose = ({ code }) => (code === signedOut ? this.change(this.#changing ?? "signed_out") : this.#lose());
    this.#setTimer(4 * patience, () => this.#lose());
  }

  /** For when the device or the tab has just woken. */
  wake() {
    if (!this.#socket) this.connect();
    else if (this.#ready && this.#unanswered.size === 0) this.#ping();
  }

  /**
   * Starts again as whoever the stored token now says. Nothing that was asked as the old player is sent as the new.
   * @param {IdentityChange} why
   */
  change(why) {
    this.#changing = why;
    this.#abandon(() => true, playerChanged);
    this.connect();
  }

  /** For when another tab may have stored another token. */
  follow() {
    if (this.#token && (this.#world.tokens.current() ?? this.#token) !== this.#token) this.change("followed");
  }

  /** @param {ServerEvent} event */
  #emit(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }

  /**
   * There is one timer, for whatever is awaited next.
   * @param {number} delay
   * @param {() => void} action
   */
  #setTimer(delay, action) {
    this.#cancelTimer();
    this.#cancelTimer = this.#world.after(delay, action);
  }

  #awaitAnswer() {
    this.#setTimer(patience * 2 ** Math.min(this.#timeouts, 3), () => {
      this.#timeouts++;
      this.#lose();
    });
  }

  /** A page cannot see the server's pings, so it sends its own. */
  #ping() {
    this.ask("ping", {}).catch(() => undefined);
  }

  #isWaiting() {
    return [...this.#unanswered.values()].some(({ sent }) => sent);
  }

  /**
   * @param {number} id
   * @param {Asked} asked
   */
  #transmit(id, asked) {
    if (!this.#isWaiting()) this.#awaitAnswer();
    asked.sent = true;
    this.#socket?.send(JSON.stringify({ ...asked.request, id }));
  }

  /** @param {Message} message */
  #receive(message) {
    const asked = this.#unanswered.get(message.id ?? 0);
    this.#unanswered.delete(message.id ?? 0);
    if (this.#isWaiting()) this.#awaitAnswer();
    else this.#setTimer(this.atEase ? quietestAtEase : quietest, () => this.#ping());
    if (asked?.request.type === "ping") this.#timeouts = 0;
    if (message.type === "error") return asked?.reject(new Refusal(message));
    if (asked?.request.type === "delete_identity" || message.type === "identity_deleted") this.#changing = "deleted";
    asked?.resolve(message);
    this.#emit(message);
  }

  /** Says hello by token, or else as a new guest. */
  async #identify() {
    const { tokens } = this.#world;
    const token = tokens.current();
    const welcome = await this.ask("hello", { protocol: 1, token }).catch((why) => {
      if (why.code !== "bad_token") throw why;
      this.#changing ??= "forgotten";
      tokens.markUnknown(token ?? "");
      return this.ask("hello", { protocol: 1 });
    });
    const isDead = this.#changing === "deleted" || this.#changing === "signed_out";
    // Another tab may have stored a token meanwhile, and that one is followed.
    if (tokens.current() === token) tokens.keep(welcome, isDead ? "forget the last" : "as before");
    return welcome;
  }

  async #greet() {
    const socket = this.#socket;
    const formerName = this.#world.tokens.name();
    try {
      const welcome = await this.#identify();
      this.refusal = undefined;
      const again = this.self.id === welcome.player.id;
      const why = again ? undefined : (this.#changing ?? (this.self.id ? "followed" : undefined));
      const redraw = this.self.id !== "";
      if (why && redraw) this.#abandon(() => true, playerChanged);
      Object.assign(this.self, welcome.player, { publicUrl: welcome.public_url ?? "", lanUrl: welcome.lan_url ?? "" });
      [this.#token, this.#changing, this.#failures, this.#ready] = [welcome.token, undefined, 0, true];
      this.#emit({ type: "connected", again, renamed: !why && Boolean(formerName) && formerName !== this.self.name });
      if (why) this.#emit({ type: "became", why, redraw });
      for (const [id, asked] of this.#unanswered) if (!asked.sent) this.#transmit(id, asked);
      this.follow();
    } catch (why) {
      if (this.#socket !== socket) return;
      if (why instanceof Refusal && why.code === "not_allowed") this.#beRefused(why);
      else this.#lose(why instanceof Refusal ? why.message : lost);
    }
  }

  /**
   * What waits to be sent is given up, so that it is not done unasked after a pardon. The page keeps trying to get in.
   * @param {Refusal} refusal
   */
  #beRefused(refusal) {
    const { tokens } = this.#world;
    const token = tokens.current();
    this.refusal = refusal;
    this.#hangUp();
    this.#emit({ type: "refused", why: refusal.message, banned: token !== null && !tokens.isUnknown(token) });
    this.#abandon(() => true, refusal.message);
    this.#retryLater();
  }

  /**
   * @param {(asked: Asked) => boolean} isVoid
   * @param {string} why
   */
  #abandon(isVoid, why) {
    for (const [id, asked] of this.#unanswered) {
      if (isVoid(asked) && this.#unanswered.delete(id)) asked.reject(new Error(why));
    }
  }

  #hangUp() {
    this.#cancelTimer();
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = undefined;
    this.#ready = false;
    this.#abandon(
      ({ sent, request }) => sent && request.type in unrepeatable,
      "The connection was lost before the answer came.",
    );
    for (const asked of this.#unanswered.values()) asked.sent = false;
  }

  #lose(why = lost) {
    this.#hangUp();
    this.#emit({ type: "offline", why });
    this.#retryLater();
  }

  /** Firefox delays a socket by up to a minute after others have failed, so HTTP finds out when to try one. */
  #retryLater() {
    const ceiling = Math.min(5000, 250 * 2 ** this.#failures++);
    this.#setTimer(ceiling * (0.5 + Math.random() / 2), async () => {
      const obstacle = await this.#world.obstacle();
      if (this.#socket) return;
      if (obstacle === null) this.connect();
      else this.#lose(obstacle || lost);
    });
  }
}
