// Opening a tournament, and finding one.

import { ask } from "../net/server.js";
import { go } from "../site.js";
import { entry, h, link, showPage } from "../widgets/dom.js";
import { tournamentForm } from "../widgets/tournament-form.js";
import { showFormat } from "../widgets/tournament-words.js";

/** @param {AbortSignal} signal */
const openingForm = (signal) =>
  tournamentForm("Open it", async (terms) => {
    const { tournament } = await ask("open_tournament", { system: "arena", ...terms });
    if (!signal.aborted) go(`t/${tournament}`);
  });

/** @type {Page} */
export async function tournamentsPage(view, signal) {
  const { tournaments } = await ask("tournaments", {});
  const entries = tournaments.map((each) =>
    entry(
      [h("bdi", {}, each.title)],
      `${showFormat(each)} · ${each.total} entered · ${each.status}`,
      link(each.status === "finished" ? "Results" : "Go there", `t/${each.tournament}`),
    ),
  );
  const about =
    "Each pairing is two games from one board, and each game won is a point. In an arena, whoever is free plays again until the time is up. " +
    "A Swiss has rounds, and nobody meets twice. People enter by a code, with no account, and you need not play or stay.";
  const listed =
    entries.length > 0 ? [h("h2", {}, "Public, and yours"), h("ul", { class: "entries" }, ...entries)] : [];
  showPage(view, "Tournaments", h("p", {}, about), openingForm(signal), ...listed);
}
