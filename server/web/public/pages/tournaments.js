// Opening a tournament, and finding one.

import { joinDetails, t } from "../language/text.js";
import { ask } from "../net/server.js";
import { go } from "../site.js";
import { entry, h, link, showPage } from "../widgets/dom.js";
import { tournamentForm } from "../widgets/tournament-form.js";
import { showFormat } from "../widgets/tournament-words.js";

/** @param {AbortSignal} signal */
const openingForm = (signal) =>
  tournamentForm(t("tournaments.open"), async (terms) => {
    const { tournament } = await ask("open_tournament", { system: "arena", ...terms });
    if (!signal.aborted) go(`t/${tournament}`);
  });

/** @type {Page} */
export async function tournamentsPage(view, signal) {
  const { tournaments } = await ask("tournaments", {});
  const entries = tournaments.map((each) =>
    entry(
      [h("bdi", {}, each.title)],
      joinDetails(showFormat(each), t("tournament.entered", { count: each.total }), t(`stage.${each.status}`)),
      link(each.status === "finished" ? t("tournaments.results") : t("tournaments.go"), `t/${each.tournament}`),
    ),
  );
  const about = t("tournaments.about");
  const listed =
    entries.length > 0 ? [h("h2", {}, t("tournaments.listed")), h("ul", { class: "entries" }, ...entries)] : [];
  showPage(view, t("tournaments.title"), h("p", {}, about), openingForm(signal), ...listed);
}
