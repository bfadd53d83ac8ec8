// Where the page is, and what it remembers.

/** The server's root, whatever prefix it is mounted at. */
const root = new URL("..", import.meta.url);

/** @param {string} path */
export const urlOf = (path) => new URL(path, root).href;

export const openSocket = () => new WebSocket(urlOf("ws").replace(/^http/, "ws"));

export const isLocalhost = ["localhost", "127.0.0.1", "[::1]"].includes(root.hostname);

/** What follows the root in the address. */
export const here = () => location.pathname.slice(root.pathname.length) + location.hash;

/**
 * @param {string} path
 * @param {boolean} [replace] Leaves no step in the history.
 * @param {object} [state] What that step remembers.
 */
export function go(path, replace = false, state = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", urlOf(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Calls `action` every `delay` milliseconds until `signal` aborts.
 * @type {(signal: AbortSignal, delay: number, action: () => unknown) => void}
 */
export function repeatEvery(signal, delay, action) {
  const timer = signal.aborted ? undefined : setInterval(action, delay);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Storage that falls back to memory where the browser blocks it.
 * @param {() => Storage} open
 */
function safeStorage(open) {
  /** @type {Map<string, string | null>} */
  const memory = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return open().getItem(root.pathname + key) ?? memory.get(key) ?? null;
      } catch {
        return memory.get(key) ?? null;
      }
    },
    /**
     * @param {string} key
     * @param {string | null} value
     */
    set(key, value) {
      try {
        if (value === null) open().removeItem(root.pathname + key);
        else open().setItem(root.pathname + key, value);
        memory.delete(key);
      } catch {
        memory.set(key, value);
      }
    },
  };
}

export const browser = safeStorage(() => localStorage);
export const tab = safeStorage(() => sessionStorage);
