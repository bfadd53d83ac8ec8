// A WebSocket that reconnects automatically as the same player, and resends the requests that are safe to repeat. It
// reaches the browser only through the `Environment` that it is given, so that tests can run it without a browser.
//
// A browser with no token connects anonymously. At its first request that needs an identity, it connects again as a new
// guest. To the pages that looks like any other reconnection.

import { explainRefusal } from "../language/from-server.js";
import { t } from "../language/text.js";

/** An `error` from the server. To tell errors apart, use `code` or `reason`: the wording of `message` may change. */
export class Refusal extends Error {
  /** @param {Messages["error"]} error */
  constructor(error) {
    super(explainRefusal(error));
    this.code = error.code;
    this.reason = error.reason;
    this.values = error.values ?? {};
  }
}

/**
 * @typedef {{request: {type: string}, sent: boolean, resolve(reply: any): void, reject(why: Error): void}}
 *   PendingRequest
 * @typedef {object} Environment
 * @property {() => Pick<WebSocket, "send" | "close" | "onopen" | "onmessage" | "onclose">} open
 * @property {() => Promise<string | null>} obstacle Checks over HTTP why a socket would fail. See `findObstacle`.
 * @property {import("./tokens.js").Tokens} tokens
 * @property {(delay: number, action: () => void) => () => void} after Starts a timer. Call the result to cancel it.
 */

/** @type {Record<Unrepeatable, true>} Requests that are not resent, because they could take effect twice. */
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
  add_passkey: true,
  use_passkey: true,
};
/** @type {Record<ForAnyone | "hello", true>} Requests that need no identity. */
const forAnyone = {
  hello: true,
  ping: true,
  list: true,
  watch: true,
  leave: true,
  mute: true,
  analysis: true,
  leaderboard: true,
  lessons: true,
  player: true,
  who: true,
  evaluate: true,
  lobby: true,
  tv: true,
  programs: true,
  follow: true,
  standings: true,
  tournaments: true,
  tournament_games: true,
  passkey_challenge: true,
  use_passkey: true,
  table: true,
  peek: true,
  daily: true,
};
const signedOutCloseCode = 4001;
/** In milliseconds: how long to wait for a reply, and how long the connection may be silent before the page pings. */
const [replyTimeout, pingInterval, slowPingInterval] = [2500, 15000, 40000];

export class Connection {
  /**
   * The player that this tab is signed in as, and what the server offers. Empty until the first `welcome`. `id` and
   * `name` stay empty while the visitor has no identity.
   */
  self = { id: "", name: "", publicUrl: "", lanUrl: "", sshUrl: "", pushKey: "", passkeyOrigin: "" };

  /** Set while no game is in view, when it matters less how soon a dead connection is noticed. */
  pingsSlowly = false;

  /**
   * Set while the server refuses this browser's `hello`, as it does during a ban. Every other request fails with this
   * error meanwhile.
   * @type {Refusal | undefined}
   */
  refusal;

  #environment;
  /** @type {ReturnType<Environment["open"]> | undefined} */
  #socket;
  /** @type {Map<number, PendingRequest>} */
  #unanswered = new Map();
  /** @type {Set<(event: ServerEvent) => void>} */
  #listeners = new Set();
  /** @type {IdentityChange | undefined} Why the next `welcome` is expected to be for a different player. */
  #changing;
  #token = "";
  #lastId = 0;
  #ready = false;
  #wasWelcomed = false;
  /** Whether this socket has said hello with no identity. */
  #isAnonymous = false;
  #failures = 0;
  /**
   * Timeouts since the last answered ping. Each doubles the wait for a reply, up to eight times the usual, so that a
   * slow connection is not dropped again and again.
   */
  #timeouts = 0;
  #cancelTimer = () => {};

  /** @param {Environment} environment */
  constructor(environment) {
    this.#environment = environment;
  }

  /**
   * Calls `listener` for each event until `signal` aborts. Requests that a listener makes on `connected` are sent
   * before the ones that were waiting, so it can re-enter a room before a move is resent.
   * @param {AbortSignal | null} signal
   * @param {(event: ServerEvent) => void} listener
   */
  listen(signal, listener) {
    if (!signal?.aborted) this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Sends a request as soon as there is a connection. Rejects with a Refusal if the server answers with an error, and
   * with a plain Error if the request is abandoned.
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Requests[Type]} fields
   * @returns {Promise<Reply<Type>>}
   */
  ask(type, fields) {
    if (this.refusal && type !== "hello") return Promise.reject(this.refusal);
    return new Promise((resolve, reject) => {
      const pending = { request: { type, ...fields }, sent: false, resolve, reject };
      this.#unanswered.set(++this.#lastId, pending);
      if (this.#isAnonymous && !(type in forAnyone)) this.connect();
      else if (this.#ready || type === "hello") this.#transmit(this.#lastId, pending);
    });
  }

  connect() {
    this.#closeSocket();
    const socket = (this.#socket = this.#environment.open());
    socket.onopen = () => this.#greet();
    socket.onmessage = (frame) => this.#receive(JSON.parse(frame.data));
    socket.onclose = ({ code }) =>
      code === signedOutCloseCode ? this.change(this.#revocation() ?? "signed_out") : this.#goOffline();
    this.#setTimer(4 * replyTimeout, () => this.#goOffline());
  }

  /**
   * Reconnects or pings at once. Call it when the network or the tab comes back, since the socket may have died
   * unnoticed.
   */
  wake() {
    if (!this.#socket) this.connect();
    else if (this.#ready && this.#unanswered.size === 0) this.#ping();
  }

  /**
   * Reconnects as the player whose token is now stored. Unanswered requests are rejected, so that none is sent on
   * behalf of a player who did not make it.
   * @param {IdentityChange} why
   */
  change(why) {
    this.#changing = why;
    this.#abandon(t("net.player_changed"));
    this.connect();
  }

  /** Switches player if another tab has stored a different token. */
  follow() {
    const stored = this.#environment.tokens.current();
    if (stored && this.#isAnonymous) this.connect();
    else if (stored && this.#token && stored !== this.#token) this.change("followed");
  }

  /**
   * Why the server has revoked the token, if that is known. The other causes of a change do not count: a token can be
   * revoked while the page is switching to it, and the user must then be told that they are a new guest.
   */
  #revocation() {
    return this.#changing === "deleted" || this.#changing === "signed_out" ? this.#changing : undefined;
  }

  /** @param {ServerEvent} event */
  #emit(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }

  /**
   * Replaces the connection's only timer. It is a timeout, the next ping or the next attempt to reconnect.
   * @param {number} delay
   * @param {() => void} action
   */
  #setTimer(delay, action) {
    this.#cancelTimer();
    this.#cancelTimer = this.#environment.after(delay, action);
  }

  #awaitAnswer() {
    this.#setTimer(replyTimeout * 2 ** Math.min(this.#timeouts, 3), () => {
      this.#timeouts++;
      this.#goOffline();
    });
  }

  /**
   * Browsers hide WebSocket pings from scripts, so the page sends its own to find out whether the connection is alive.
   */
  #ping() {
    this.ask("ping", {}).catch(() => undefined);
  }

  #isWaiting() {
    return [...this.#unanswered.values()].some(({ sent }) => sent);
  }

  /**
   * @param {number} id
   * @param {PendingRequest} pending
   */
  #transmit(id, pending) {
    if (!this.#isWaiting()) this.#awaitAnswer();
    pending.sent = true;
    this.#socket?.send(JSON.stringify({ ...pending.request, id }));
  }

  /** @param {Message} message */
  #receive(message) {
    const pending = this.#unanswered.get(message.id ?? 0);
    this.#unanswered.delete(message.id ?? 0);
    if (this.#isWaiting()) this.#awaitAnswer();
    else this.#setTimer(this.pingsSlowly ? slowPingInterval : pingInterval, () => this.#ping());
    if (pending?.request.type === "ping") this.#timeouts = 0;
    if (message.type === "error") return pending?.reject(new Refusal(message));
    if (pending?.request.type === "delete_identity" || message.type === "identity_deleted") this.#changing = "deleted";
    pending?.resolve(message);
    this.#emit(message);
  }

  /** Says hello as a new guest if a request is waiting for an identity, or was refused one. Otherwise anonymously. */
  #helloAsNewcomer() {
    const needsIdentity = [...this.#unanswered.values()].some(({ request }) => !(request.type in forAnyone));
    this.#isAnonymous = !needsIdentity && !this.refusal;
    return this.ask("hello", { protocol: 1, anonymous: this.#isAnonymous || undefined });
  }

  /** Says hello with the stored token. If there is none, or the server does not know it, says hello as a newcomer. */
  async #identify() {
    const { tokens } = this.#environment;
    const token = tokens.current();
    const greeting = token ? this.ask("hello", { protocol: 1, token }) : this.#helloAsNewcomer();
    const welcome = await greeting.catch((why) => {
      if (why.code !== "bad_token") throw why;
      this.#changing = this.#revocation() ?? "forgotten";
      tokens.markUnknown(token ?? "");
      return this.#helloAsNewcomer();
    });
    // If another tab has stored a token meanwhile, it must not be overwritten: `follow` will switch to it.
    if (tokens.current() === token && (token || welcome.token))
      tokens.keep(welcome, this.#revocation() ? "forget the last" : "as before");
    return welcome;
  }

  async #greet() {
    const socket = this.#socket;
    const formerName = this.#environment.tokens.name();
    try {
      const welcome = await this.#identify();
      this.refusal = undefined;
      const player = welcome.token ? welcome.player : { id: "", name: "" };
      const isSame = this.self.id ? this.self.id === player.id : !this.#changing;
      const why = isSame ? undefined : (this.#changing ?? "followed");
      const [again, redraw] = [isSame && this.#wasWelcomed, this.#wasWelcomed];
      if (why && redraw) this.#abandon(t("net.player_changed"));
      Object.assign(this.self, player, {
        publicUrl: welcome.public_url ?? "",
        lanUrl: welcome.lan_url ?? "",
        sshUrl: welcome.ssh_url ?? "",
        pushKey: welcome.push_key ?? "",
        passkeyOrigin: welcome.passkey_origin ?? "",
      });
      [this.#token, this.#changing, this.#failures, this.#ready] = [welcome.token ?? "", undefined, 0, true];
      this.#wasWelcomed = true;
      this.#emit({ type: "connected", again, renamed: !why && Boolean(formerName) && formerName !== this.self.name });
      if (why) this.#emit({ type: "became", why, redraw });
      if (this.#socket !== socket) return; // A listener has asked for something that needs an identity.
      for (const [id, pending] of this.#unanswered) if (!pending.sent) this.#transmit(id, pending);
      this.follow();
    } catch (why) {
      if (this.#socket !== socket) return;
      if (why instanceof Refusal && why.code === "not_allowed") this.#onRefused(why);
      else this.#goOffline(why instanceof Refusal ? why.message : undefined);
    }
  }

  /**
   * Handles a refused `hello`. Waiting requests are rejected, because the user would not expect them to be carried out
   * when a ban ends much later. The page keeps trying to connect.
   * @param {Refusal} refusal
   */
  #onRefused(refusal) {
    const { tokens } = this.#environment;
    const token = tokens.current();
    this.refusal = refusal;
    this.#closeSocket();
    this.#emit({ type: "refused", why: refusal.message, banned: token !== null && !tokens.isUnknown(token) });
    this.#abandon(refusal.message);
    this.#retryLater();
  }

  /**
   * Rejects unanswered requests: all of them, unless `shouldAbandon` picks some.
   * @param {string} why
   * @param {(pending: PendingRequest) => boolean} [shouldAbandon]
   */
  #abandon(why, shouldAbandon = () => true) {
    for (const [id, pending] of this.#unanswered) {
      if (shouldAbandon(pending) && this.#unanswered.delete(id)) pending.reject(new Error(why));
    }
  }

  #closeSocket() {
    this.#cancelTimer();
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = undefined;
    this.#ready = this.#isAnonymous = false;
    this.#abandon(t("net.lost_before_answer"), ({ sent, request }) => sent && request.type in unrepeatable);
    for (const pending of this.#unanswered.values()) pending.sent = false;
  }

  #goOffline(why = t("net.lost")) {
    this.#closeSocket();
    this.#emit({ type: "offline", why });
    this.#retryLater();
  }

  /**
   * Reconnects with exponential backoff. After failed WebSockets, Firefox delays the next by up to a minute, so a
   * socket is opened only once an HTTP request shows that the server is back.
   */
  #retryLater() {
    const longestDelay = Math.min(5000, 250 * 2 ** this.#failures++);
    this.#setTimer(longestDelay * (0.5 + Math.random() / 2), async () => {
      const obstacle = await this.#environment.obstacle();
      if (this.#socket) return;
      if (obstacle === null) this.connect();
      else this.#goOffline(obstacle || undefined);
    });
  }
}
