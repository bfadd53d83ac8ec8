// Checks over HTTP whether the server is reachable, before a WebSocket is tried.

import { t } from "../language/text.js";

/**
 * Returns null if the server is reachable. Otherwise returns a message for the player, or "" if the cause is unknown. A
 * proxy may answer for a missing server with almost any status, so only answers that Marienbad itself gives count.
 * @param {(path: string) => Promise<Response>} get
 */
export async function findObstacle(get) {
  try {
    const response = await get("healthz");
    const text = await response.text();
    if (response.status === 429) return t("net.too_many_connections");
    // This 503 means that the server cannot write to its database. Its games can still be watched.
    if (response.status === 200 || (response.status === 503 && text.startsWith("unavailable:"))) return null;
    // A proxy may block /healthz and still serve the page's files, so one of those is tried instead.
    const isHidden = [401, 403, 404].includes(response.status);
    return isHidden && (await get("assets/icon.svg")).ok ? null : "";
  } catch {
    return "";
  }
}
