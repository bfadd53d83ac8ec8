// Small live boards for a few of a tournament's games. Their rooms are watched as `away`, so that this page does not
// count as a spectator.

import { ask, server } from "../net/server.js";
import { Board } from "./board.js";
import { fill, h, link } from "./dom.js";
import { versus } from "./names.js";

const mostShown = 6;

/** @param {AbortSignal} signal */
export function smallBoards(signal) {
  const element = h("div", { class: "small-boards" });
  /** @type {Map<string, {frame: HTMLElement, board?: Board}>} */
  const shown = new Map();
  const watch = (/** @type {string} */ room) => ask("watch", { room, away: true }).catch(() => undefined);

  /** @param {Placing[]} entrants Best first. A room that is shown stays for as long as one of them plays in it. */
  function show(entrants) {
    const rooms = [...new Set(entrants.flatMap(({ room }) => (room ? [room] : [])))];
    for (const [room, { frame }] of shown) {
      if (rooms.includes(room)) continue;
      frame.remove();
      shown.delete(room);
      ask("leave", { room }).catch(() => undefined);
    }
    for (const room of rooms) {
      if (shown.has(room) || shown.size === mostShown) continue;
      shown.set(room, { frame: element.appendChild(h("div")) });
      void watch(room);
    }
    element.dataset.boards = String(shown.size);
  }

  /** @param {State} state */
  function draw({ room, rules, rows, players, score, last_move: last }) {
    const game = shown.get(room);
    if (!game) return;
    const board = (game.board ??= new Board(rules));
    board.show(rows, last, false);
    const caption = fill(
      link("", `r/${room}`, "caption"),
      h("span", {}, ...versus(players)),
      h("b", {}, ` ${score.join("–")}`),
    );
    if (game.frame.textContent !== board.element.textContent + caption.textContent)
      fill(game.frame, h("div", { class: "board-area" }, board.element), caption);
  }

  server.listen(signal, (event) => {
    if (event.type === "state") draw(event);
    if (event.type === "connected" && event.again) [...shown.keys()].forEach(watch);
  });
  signal.addEventListener("abort", () => show([]));
  return { element, show };
}
