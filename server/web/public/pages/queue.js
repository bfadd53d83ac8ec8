// Waiting for a quick game or a rated match.

import { t } from "../language/text.js";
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
  const about = rated ? t("queue.rated_about") : t("queue.about");
  const status = h("p", { role: "status" }, about);
  const playBot = () =>
    ask("unqueue", {}).then(() => (signal.aborted ? undefined : openRoom(signal, "create", { bot: "medium" })));
  const bot = button(t("queue.play_bot"), playBot, { class: "primary", hidden: true });
  const busy = h("p", { role: "status" });
  watchInbox(signal, () => {
    const isBusy = inbox.items.some((item) => isGame(item) && item.clock);
    setText(busy, isBusy ? t("queue.busy") : "");
  });
  showPage(view, t("queue.title"), status, busy, h("p", { class: "row" }, bot, link(t("action.cancel"), "./")));
  const offer = setTimeout(() => {
    status.textContent = t("queue.nobody");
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
