// In a tournament's game: the round or the time left, and for an entrant a way to pause.

import { t } from "../language/text.js";
import { inbox, watchInbox } from "../net/inbox.js";
import { ask } from "../net/server.js";
import { latestStandingsOf } from "../net/tournaments.js";
import { button, h, notify, setText } from "./dom.js";
import { showStage } from "./tournament-words.js";

/**
 * @param {string} tournament
 * @param {AbortSignal} signal
 */
export function tournamentBar(tournament, signal) {
  const entry = () => inbox.items.find((item) => item.kind === "tournament" && item.tournament === tournament);
  const stage = h("span", { role: "timer" });
  const pause = button("", async () => {
    const wasPaused = entry()?.paused;
    await ask(wasPaused ? "enter" : "withdraw", { tournament });
    notify(wasPaused ? t("tournament.will_play_on") : t("tournament.will_pause"));
  });
  watchInbox(signal, () => {
    pause.hidden = !entry();
    setText(pause, entry()?.paused ? t("tournament.play_on_after") : t("tournament.pause_after"));
  });

  function tick() {
    const standings = latestStandingsOf(tournament);
    setText(stage, standings ? `${showStage(standings)} · ` : "");
  }
  return { stage, pause, tick };
}
