// In a tournament's game: the round or the time left, and for an entrant a way to pause.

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
  const stage = h("span", { class: "faint", role: "timer" });
  const pause = button("", async () => {
    const wasPaused = entry()?.paused;
    await ask(wasPaused ? "enter" : "withdraw", { tournament });
    notify(wasPaused ? "You will be paired again after this match." : "You will be paused after this match.");
  });
  watchInbox(signal, () => {
    pause.hidden = !entry();
    setText(pause, entry()?.paused ? "Play on after this match" : "Pause after this match");
  });

  function tick() {
    const standings = latestStandingsOf(tournament);
    setText(stage, standings ? `${showStage(standings)}. ` : "");
  }
  return { stage, pause, tick };
}
