// URLs, navigation, timers and the browser's storage.

/** The server's root URL, including any path prefix that a proxy serves it under. */
const root = new URL("..", import.meta.url);

/** @param {string} path */
export const urlOf = (path) => new URL(path, root).href;

export const openSocket = () => new WebSocket(urlOf("ws").replace(/^http/, "ws"));

export const isLocalhost = ["localhost", "127.0.0.1", "[::1]"].includes(root.hostname);

/** True in a page that was added to the Home Screen of an iPhone or an iPad, where it has storage of its own. */
export const isInstalledOnApple = "standalone" in navigator && navigator.standalone === true;

/** The current path and fragment, relative to the root. For example `r/K7QM2XPD` or `#learn`. */
export const here = () => location.pathname.slice(root.pathname.length) + location.hash;

/**
 * @param {string} path
 * @param {boolean} [replace] Replaces the current history entry instead of adding one.
 * @param {object} [state] Becomes `history.state`.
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
 * Wraps local or session storage, and falls back to memory if the browser blocks it. Keys start with the root's path,
 * so that two servers on one origin do not share them.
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
