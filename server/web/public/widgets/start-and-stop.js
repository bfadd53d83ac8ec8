// The organiser's buttons for starting and stopping a tournament.

import { t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { button, confirmButton, ignoreTapsBriefly } from "./dom.js";

/** @param {string} tournament */
export function startAndStop(tournament) {
  const start = button(t("tournament.start"), () => ask("start", { tournament }), { class: "primary" });
  const stop = confirmButton(t("tournament.stop"), t("tournament.really_end"), () => ask("stop", { tournament }));
  const abort = confirmButton(t("tournament.end_last"), t("tournament.really_end_last"), () =>
    ask("stop", { tournament, now: true }),
  );

  /** @param {Standings} standings */
  function show({ organiser, status, ends_in_ms: ends }) {
    const may = organiser === self.id && status !== "finished";
    if (!start.hidden && status === "running") ignoreTapsBriefly(stop);
    start.hidden = !may || status !== "waiting";
    stop.hidden = !may || ends === 0;
    abort.hidden = !may || ends !== 0;
  }
  return { buttons: [start, stop, abort], show };
}
