// What follows a finished game under the buttons: the new ratings, or the result on the board of the day.

import { t } from "../language/text.js";
import { askWithRetry } from "../net/server.js";
import { dailyResult } from "./daily-result.js";
import { fill, h } from "./dom.js";
import { nameOf } from "./names.js";
import { showRating } from "./words.js";

/**
 * @param {AbortSignal} signal
 * @param {RoomSnapshot} room
 */
async function ratings(signal, { state: { room, game, players }, seat: own }) {
  const { match } = await askWithRetry(signal, "analysis", { room, game });
  const changes = (match?.ratings ?? []).map((change, seat) => {
    const values = { name: nameOf(players, seat), change: showRating(change) };
    return change && t(seat === own ? "rating.yours" : "rating.theirs", values);
  });
  const unrated = match?.unrated === "program" ? t("rating.against_program") : t("rating.too_often");
  const texts = match?.unrated ? [unrated] : changes;
  return h("p", { class: "status" }, ...texts.map((text) => text && h("span", {}, text)));
}

/**
 * @param {AbortSignal} signal
 * @param {RoomSnapshot} room
 */
async function contentFor(signal, room) {
  const { state, seat } = room;
  if (state.match?.status === "finished" && state.rated) return ratings(signal, room);
  const daily = state.daily && seat !== null && state.result && (await askWithRetry(signal, "daily", {}));
  return daily && daily.date === state.daily && !daily.you.room && dailyResult(daily);
}

/** @param {AbortSignal} signal */
export function afterword(signal) {
  const element = h("div");
  /** @type {State | undefined} */
  let latest;

  /** @param {RoomSnapshot} room */
  async function show(room) {
    latest = room.state;
    const content = await contentFor(signal, room).catch(() => undefined);
    if (latest === room.state) fill(element, content);
  }
  return { element, show };
}
