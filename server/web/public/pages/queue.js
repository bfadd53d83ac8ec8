// Waiting for a quick match.

import { openRoom } from "../net/elsewhere.js";
import { inbox, isGame, watchInbox } from "../net/inbox.js";
import { ask, server } from "../net/server.js";
import { go } from "../site.js";
import { button, guarded, h, link, setText, showPage } from "../widgets/dom.js";

const botOfferedAfter = 15000;
/**
 * True if the browser was reloaded on this page, which should resume the search. Cleared once the page has been shown.
 */
let reloaded =
  location.hash.startsWith("#match") &&
  performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");

/** @type {Page} */
export async function queuePage(view, signal, kind) {
  // Back and Forward also lead here, but someone who presses them has not asked for a game, so they go to the home
  // page.
  if (history.state?.waited && !reloaded) return go("./", true);
  reloaded = false;
  history.replaceState({ waited: true }, "");
  const rated = Boolean(kind);
  const about = rated
    ? "A rated match is two games from one random board, and each of you starts once. Leaving forfeits what remains."
    : "You will be paired with whoever else looks for a game, the nearest in strength first.";
  const status = h("p", { role: "status" }, about);
  const playBot = () =>
    ask("unqueue", {}).then(() => (signal.aborted ? undefined : openRoom(signal, "create", { bot: "medium" })));
  const bot = button("Play the bot instead", playBot, { class: "primary", hidden: true });
  const busy = h("p", { role: "status" });
  watchInbox(signal, () => {
    const isBusy = inbox.items.some((item) => isGame(item) && item.clock);
    setText(busy, isBusy ? "You are in a game with a clock, and are paired only once it is over." : "");
  });
  showPage(view, "Looking for an opponent…", status, busy, h("p", { class: "row" }, bot, link("Cancel", "./")));
  const offer = setTimeout(() => {
    status.textContent = "Nobody has come yet. You can go on waiting, or play the bot.";
    bot.hidden = false;
  }, botOfferedAfter);
  server.listen(signal, (event) => {
    if (event.type === "connected" && event.again) void guarded(() => ask("queue", { rated }))();
    if (event.type === "joined" && event.id === undefined && event.seat !== null) go(`r/${event.room}`, true);
  });
  signal.addEventListener("abort", () => {
    clearTimeout(offer);
    void ask("unqueue", {}).catch(() => undefined);
  });
  await ask("queue", { rated });
}
