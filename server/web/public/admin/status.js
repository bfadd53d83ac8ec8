// The top of the operator's page: how the server is doing.

import { ask, server } from "../net/server.js";
import { repeatEvery } from "../site.js";
import { fill, guarded, h } from "../widgets/dom.js";

/** @type {(count: number, one: string, several: string) => string} */
const plural = (count, one, several) => `${count} ${count === 1 ? one : several}`;

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [detail]
 * @param {boolean} [isWrong]
 */
const figure = (label, value, detail = "", isWrong = false) =>
  h("div", {}, h("dt", {}, label), h("dd", { class: isWrong && "wrong" }, h("b", {}, value), h("small", {}, detail)));

/** @param {number} bytes */
const showSize = (bytes) => (bytes < 1e9 ? `${Math.floor(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

/** @param {Messages["status"]} status */
function figures({ trouble, nodes, connections, games, playing, disk_free_bytes: free, disk_low: isLow, reports }) {
  const size = (nodes > 1 ? `${nodes} nodes, ` : "") + plural(connections, "connection", "connections");
  const aboutDisk = typeof free === "number" ? "" : "PostgreSQL's disk cannot be seen";
  return [
    figure("Server", trouble ? "Unhealthy" : "Healthy", trouble || size, Boolean(trouble)),
    figure("People playing", `${playing}`, `${plural(games, "game", "games")} under way`),
    figure(
      "Free disk",
      typeof free === "number" ? showSize(free) : "Unknown",
      isLow ? "Nearly full, so no new game starts" : aboutDisk,
      isLow,
    ),
    figure("Reports waiting", `${reports ?? "Unknown"}`),
  ];
}

/**
 * Figures that stay up to date until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {() => void} whileReportsWait Is called after each update that counts any report.
 */
export function statusBoard(signal, whileReportsWait) {
  const element = h("dl", { class: "figures" });
  /** @param {string} why */
  const showNoAnswer = (why) => {
    element.style.minHeight = `${element.offsetHeight}px`; // So that the buttons below do not move.
    fill(element, figure("Server", "No answer", why, true));
  };
  const refresh = guarded(async () => {
    const status = await ask("status", {}).catch((/** @type {Error} */ why) => void showNoAnswer(why.message));
    if (!status) return;
    fill(element, ...figures(status));
    if (status.reports) whileReportsWait();
  });
  server.listen(signal, (event) => event.type === "offline" && showNoAnswer("It is down, or this device is offline"));
  repeatEvery(signal, 2000, () => document.hidden || refresh());
  return { element, refresh };
}
