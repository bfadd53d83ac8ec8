// The operator's page. The key is kept in the tab's storage, so that it outlasts a reload but not the tab. It is sent
// again after each reconnection.

import { keyIn } from "../codes.js";
import { Refusal } from "../net/connection.js";
import { ask, server } from "../net/server.js";
import { deadEnd } from "../pages/dead-end.js";
import { isLocalhost, tab } from "../site.js";
import { button, fill, form, h, setPressed, showPage } from "../widgets/dom.js";
import { announcing, log, people, reports, rooms } from "./panels.js";
import { statusBoard } from "./status.js";
import { tournaments } from "./tournaments.js";

let key = ""; // Empty until the server has accepted it.
/** Asks for the key again, if the moderation page is open. */
let onKeyRefused = () => {};

server.listen(null, (event) => {
  if (event.type !== "connected" || !key) return;
  ask("operate", { key }).catch((why) => {
    if (!(why instanceof Refusal)) return; // The connection is lost again, and the next one will try.
    key = "";
    tab.set("operator", null);
    onKeyRefused();
  });
});

/**
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 */
async function showModeration(view, signal) {
  const shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());
  onKeyRefused = () => {
    shown.abort();
    if (!signal.aborted) showKeyForm(view, signal, "The server no longer accepts the key that you gave.");
  };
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
    const pressed = button(label, async () => {
      for (const each of tabs) setPressed(each, each === pressed);
      const body = h("div", { class: "stack" });
      fill(panel, body);
      fill(body, ...(await draw()));
    });
    return pressed;
  });
  const reportsTab = /** @type {HTMLElement} */ (tabs[0]);
  // A list that has reports in it is not reloaded, because the operator may be acting on one.
  const status = statusBoard(shown.signal, () => {
    if (reportsTab.getAttribute("aria-pressed") === "true" && !panel.querySelector("article")) reportsTab.click();
  });
  await status.refresh(); // Before anything is shown, so that the figures do not push the buttons down.
  const parts = [h("h1", {}, "Operator"), status.element, h("div", { class: "tabs" }, ...tabs), panel];
  fill(view, h("section", { class: "narrow stack moderation" }, ...parts));
  reportsTab.click();
}

/** @param {string} given */
async function signIn(given) {
  await ask("operate", { key: given });
  key = given;
  tab.set("operator", key);
}

/**
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 * @param {string} [why]
 */
function showKeyForm(view, signal, why) {
  const input = h("input", { type: "password", autocomplete: "current-password", required: true });
  const asking = form("The operator's key or link", input, "Open", async (typed) => {
    await signIn(keyIn(typed));
    await showModeration(view, signal);
  });
  const help = h(
    "p",
    { class: "faint" },
    "To get the link, run ",
    h("code", {}, "marienbad-server operator-link"),
    " on the server.",
  );
  showPage(view, "Operator", why && h("p", {}, why), asking, help);
  input.focus();
}

/** @type {Page} */
export async function adminPage(view, signal) {
  if (location.protocol !== "https:" && !isLocalhost) {
    const advice = "The key is not sent in clear. Use https://, or an SSH tunnel to localhost.";
    return deadEnd(view, "Not over plain HTTP", advice);
  }
  const saved = tab.get("operator");
  if (!saved) return showKeyForm(view, signal);
  try {
    await signIn(saved);
  } catch (why) {
    if (!(why instanceof Refusal && why.code === "not_allowed")) throw why;
    tab.set("operator", null);
    return showKeyForm(view, signal, why.message);
  }
  return showModeration(view, signal);
}
