// Keeps a tournament's standings up to date. The server pushes only their first page, so after each push this asks for
// the other rows that are wanted, and for the user's own.

import { repeatEvery } from "../site.js";
import { ask, askWithRetry, self, server } from "./server.js";
import { isAttended } from "./tournaments.js";

/**
 * @param {AbortSignal} signal
 * @param {string} tournament
 * @param {{rows: number}} wish How many rows to keep.
 * @param {(standings: LiveStandings) => void} show
 */
export function followStandings(signal, tournament, wish, show) {
  /** @type {LiveStandings | undefined} */
  let first;
  /** @type {Placing[]} */
  let further = [];
  /** @type {Standings["you"]} */
  let you;
  let [removed, isBehind, isFetching, fetchedAt] = [false, false, false, 0];

  function merge() {
    if (!first || signal.aborted) return;
    const known = new Set(first.players.map(({ id }) => id));
    const players = [...first.players, ...further.filter(({ id }) => id === "anonymous" || !known.has(id))];
    you = removed ? undefined : (players.find(({ id }) => id === self.id) ?? you);
    show({ ...first, players, you, removed });
  }

  async function fetchRest() {
    // Every follower of a large tournament would ask at once, so there it is done less often.
    const pause = (first?.total ?? 0) > 200 ? 5000 : 0;
    if (!first?.next || !isBehind || isFetching || performance.now() < fetchedAt + pause) return;
    [isBehind, isFetching, fetchedAt] = [false, true, performance.now()];
    const { players, total } = first;
    const rows = [];
    try {
      // A page that starts past the last row has only the user's own.
      const needsOwnRow = you && !players.includes(you);
      let after = players.length < wish.rows ? first.next : needsOwnRow ? String(total) : null;
      while (after) {
        const page = await ask("standings", { tournament, after });
        rows.push(...page.players);
        you = page.you;
        after = players.length + rows.length < wish.rows ? (page.next ?? null) : null;
      }
      further = rows;
      merge();
    } catch {
      isBehind = true;
    }
    isFetching = false;
  }

  /** @param {Standings & {id?: number}} standings */
  function take(standings) {
    first = { ...standings, readAt: performance.now() };
    removed ||= Boolean(standings.removed);
    if (standings.id !== undefined || !standings.next) you = standings.you;
    if (!standings.next) further = [];
    isBehind = true;
    merge();
    void fetchRest();
  }

  const reload = async () => take(await askWithRetry(signal, "follow", { tournament }));
  server.listen(signal, (event) => {
    if (event.type === "standings" && event.tournament === tournament && event.id === undefined) take(event);
    if (event.type === "connected" && event.again) reload().catch(() => undefined);
  });
  repeatEvery(signal, 1000, fetchRest);
  signal.addEventListener("abort", () => {
    if (!isAttended(tournament)) ask("follow", { tournament, on: false }).catch(() => undefined);
  });

  /** @param {number} rows */
  function showMore(rows) {
    wish.rows += rows;
    [isBehind, fetchedAt] = [true, 0];
    return fetchRest();
  }
  return { reload, showMore };
}
