// Waiting for a quick match.

import { ask, listen } from "../net/connection.js";
import { button, fill, guarded, h } from "../widgets/dom.js";
import { host } from "./home.js";
import { go, link } from "../site.js";

const botOfferedAfter = 15000;

/** @type {Page} */
export async function matchPage(view, signal, kind) {
  const rated = Boolean(kind);
  const about = rated
    ? "A rated match is two games from one random board, and each of you starts once. Leaving forfeits what remains."
    : "The next player to look for a game will be yours.";
  const status = h("p", { role: "status" }, about);
  const playBot = () => ask("unqueue").then(() => (signal.aborted ? undefined : host({ bot: "medium" })));
  const bot = button("Play the bot instead", playBot, { class: "primary", hidden: true });
  fill(
    view,
    h(
      "section",
      { class: "narrow" },
      h("h1", {}, "Looking for an opponent…"),
      status,
      h("p", { class: "row" }, bot, link("Cancel", "./")),
    ),
  );
  const offer = setTimeout(() => {
    status.textContent = "Nobody has come yet. You can go on waiting, or play the bot.";
    bot.hidden = false;
  }, botOfferedAfter);
  listen(signal, (event) => {
    if (event.type === "resumed") void guarded(() => ask("queue", { rated }))();
    if (event.type === "joined" && event.id === undefined) go(`r/${event.room}`, true);
  });
  signal.addEventListener("abort", () => {
    clearTimeout(offer);
    void ask("unqueue").catch(() => undefined);
  });
  await ask("queue", { rated });
}
