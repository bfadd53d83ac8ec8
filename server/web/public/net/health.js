// Whether a socket is worth trying, found out over HTTP.

/**
 * Null if our server is there. Otherwise what to tell the player, which is empty if there is nothing particular to say.
 * Proxies answer for a missing server with many statuses, so only our own two answers count.
 * @param {(path: string) => Promise<Response>} get
 */
export async function findObstacle(get) {
  try {
    const response = await get("healthz");
    const text = await response.text();
    if (response.status === 429) return text.slice(0, 200);
    // A server that cannot store can still be watched.
    if (response.status === 200 || (response.status === 503 && text.startsWith("unavailable:"))) return null;
    // A proxy may keep /healthz from the public, and still pass the page's own files.
    const isHidden = [401, 403, 404].includes(response.status);
    return isHidden && (await get("assets/icon.svg")).ok ? null : "";
  } catch {
    return "";
  }
}
