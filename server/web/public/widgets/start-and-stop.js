// The organiser's buttons for starting and stopping a tournament.

import { ask, self } from "../net/server.js";
import { button, confirmButton, ignoreTapsBriefly } from "./dom.js";

/** @param {string} tournament */
export function startAndStop(tournament) {
  const start = button("Start", () => ask("start", { tournament }), { class: "primary" });
  const stop = confirmButton("Stop", "Really end it?", () => ask("stop", { tournament }));
  const abort = confirmButton("End the last matches", "Really end them now?", () =>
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
