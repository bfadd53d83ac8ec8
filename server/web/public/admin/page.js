// The operator's moderation page. The operator's key is kept in memory only, and is sent again after each reconnection.

import { Refusal } from "../net/connection.js";
import { ask, server } from "../net/server.js";
import { deadEnd } from "../pages/dead-end.js";
import { isLocalhost } from "../site.js";
import { button, fill, flexRow, form, h, setPressed, showPage } from "../widgets/dom.js";
import { announcing, log, people, reports, rooms } from "./panels.js";
import { tournaments } from "./tournaments.js";

let key = "";
/** Asks for the key again, if the moderation page is open. */
let onKeyRefused = () => {};

server.listen(null, (event) => {
  if (event.type !== "connected" || !key) return;
  ask("operate", { key }).catch((why) => {
    if (!(why instanceof Refusal)) return; // The connection is lost again, and the next one will try.
    key = "";
    onKeyRefused();
  });
});

/** @param {HTMLElement} view */
async function showModeration(view) {
  const panel = h("div", { class: "stack" });
  const panels = {
    Reports: reports,
    People: people,
    Rooms: rooms,
    Tournaments: tournaments,
    Announce: announcing,
    Log: log,
  };
  const tabs = Object.entries(panels).map(([label, draw]) => {
    const tab = button(label, async () => {
      for (const each of tabs) setPressed(each, each === tab);
      const body = h("div", { class: "stack" });
      fill(panel, body);
      fill(body, ...(await draw()));
    });
    return tab;
  });
  fill(view, h("section", { class: "narrow stack moderation" }, h("h1", {}, "Operator"), flexRow(...tabs), panel));
  tabs[0]?.click();
}

/**
 * @param {HTMLElement} view
 * @param {string} [why]
 */
function showKeyForm(view, why) {
  const input = h("input", { type: "password", autocomplete: "current-password", required: true });
  const operate = async (/** @type {string} */ given) => {
    await ask("operate", { key: given });
    key = given;
    await showModeration(view);
  };
  const asking = form("The operator's key", input, "Open", operate);
  showPage(view, "Operator", why && h("p", {}, why), asking);
  input.focus();
}

/** @type {Page} */
export async function adminPage(view, signal) {
  if (location.protocol !== "https:" && !isLocalhost) {
    const advice = "The key is not sent in clear. Use https://, or an SSH tunnel to localhost.";
    return deadEnd(view, "Not over plain HTTP", advice);
  }
  onKeyRefused = () => signal.aborted || showKeyForm(view, "The server no longer accepts the key that you gave.");
  return key ? showModeration(view) : showKeyForm(view);
}
