// The entry point of the view that other sites may frame. It only watches: it has no identity, and does not use the
// browser's storage.

import { languageOfLink, loadLanguage } from "./language/choice.js";
import { t } from "./language/text.js";
import { Refusal } from "./net/connection.js";
import { connectionFor } from "./net/server.js";
import { Tokens } from "./net/tokens.js";
import { rowsAfter } from "./room-logic.js";
import { here, urlOf } from "./site.js";
import { Display } from "./widgets/display.js";
import { fill, h } from "./widgets/dom.js";

const [, kind = "", code = "", number = ""] = here().toLowerCase().split(/[/#]/).map(decodeURIComponent);
const retryDelay = 3000;

/** Follows a room, or the TV, for as long as the page is open. */
function watchLive(/** @type {Display} */ display) {
  const nowhere = { get: () => null, set() {} };
  const connection = connectionFor(new Tokens(nowhere, nowhere));
  let room = "";
  let retry = 0;
  const subscribe = async () => {
    clearTimeout(retry);
    try {
      await (kind === "tv" ? connection.ask("tv", {}) : connection.ask("watch", { room: code }));
    } catch (why) {
      if (why instanceof Refusal && why.code === "no_such_room")
        return display.showMessage(t("embed.not_open"), t("embed.not_open_why"));
      display.showMessage(t("embed.waiting"), /** @type {Error} */ (why).message);
      retry = setTimeout(subscribe, retryDelay * (1 + Math.random()));
    }
  };
  connection.listen(null, (event) => {
    if (event.type === "connected") void subscribe();
    if (event.type === "offline") display.showMessage(t("embed.waiting"), event.why);
    if (event.type === "joined") room = event.room;
    if (event.type === "replay") {
      room = "";
      display.showReplay(event);
    } else if ("room" in event && event.room === room) {
      if (event.type !== "closed") display.onEvent(event);
      else if (kind !== "tv") display.showMessage(t("closed.title"), "");
    }
  });
  addEventListener("online", () => connection.wake());
  document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
  setInterval(() => display.tick(), 200);
  connection.connect();
}

/** Plays a finished game again and again. */
async function replayGame(/** @type {Display} */ display) {
  const path = `api/games/${encodeURIComponent(code)}/${encodeURIComponent(number)}`;
  const response = await fetch(urlOf(path)).catch(() => undefined);
  if (response?.status === 404) return display.showMessage(t("embed.no_game"), t("embed.no_game_why"));
  if (!response?.ok) return void setTimeout(replayGame, retryDelay, display);
  /** @type {Analysis} */
  const { room, rules, players, moves, result } = await response.json();
  const stepsAtTheEnd = 3;
  let step = 0;
  const showNext = () => {
    const ply = Math.min(step++ % (moves.length + stepsAtTheEnd), moves.length);
    const position = { ply, rows: rowsAfter(rules, moves.slice(0, ply)), last_move: moves[ply - 1] ?? null };
    display.showReplay({ room, rules, players, ...position, result: ply === moves.length ? result : null });
  };
  showNext();
  setInterval(showNext, 1500);
}

const isTransparent = new URLSearchParams(location.search).has("transparent");
document.documentElement.classList.toggle("transparent", isTransparent);
void loadLanguage(languageOfLink()).then(() => {
  const display = new Display();
  // In a streaming program nobody can follow a link. In another site's frame, it leads to where one can play.
  const page = urlOf(here().replace(/^embed\//, ""));
  const onward = self !== top && h("a", { class: "corner", href: page, target: "_blank" }, t("action.open"));
  fill(/** @type {HTMLElement} */ (document.getElementById("view")), display.element, onward);
  return kind === "g" ? replayGame(display) : watchLive(display);
});
