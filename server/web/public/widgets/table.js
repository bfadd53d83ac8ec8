// A table is a lasting room where a bot plays whoever comes. This widget shows its title and the bot's record, and the
// two ways to play: a side game at once, or the waiting list for the table's own seat.

import { localTitle } from "../language/from-server.js";
import { phrase, t } from "../language/text.js";
import { openRoom } from "../net/elsewhere.js";
import { ask } from "../net/server.js";
import { button, fill, h, link, notify, setText } from "./dom.js";
import { showRecord } from "./words.js";

/**
 * @param {string} room
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} saveName Saves the name that the visitor may have typed.
 * @param {import("./names.js").DrawName} drawName
 */
export function tableDetails(room, signal, saveName, drawName) {
  /** @type {number | null} The user's place on the waiting list. */
  let position = null;
  let [lastWinner, parent] = ["", ""];
  const [name, record, winner] = [h("p", { class: "title" }), h("span"), h("span")];
  const heading = h("div", { class: "table-heading" }, name, h("p", { class: "faint" }, record, " ", winner));
  const playNow = button(t("table.play_now"), () => saveName().then(() => openRoom(signal, "create", { table: room })));
  const join = button(t("table.join"), () => saveName().then(() => ask("line", { room })));
  const leave = button(t("table.leave"), () => ask("unline", { room }));

  /** @param {string} id */
  async function showWinner(id) {
    if (id === lastWinner) return;
    lastWinner = id;
    const card = await ask("player", { player: id }).catch(() => undefined);
    if (id === lastWinner)
      fill(winner, ...(card ? phrase("table.last_beaten", { name: drawName(card.player, []) }) : []));
  }

  /**
   * What the user should know about the waiting list and the record.
   * @param {RoomSnapshot} snapshot
   */
  function describe({ state, presence, seat }) {
    if (position) return t("table.your_place", { place: position });
    if (state.assisted && seat !== null) return state.daily ? t("table.assisted_daily") : t("table.assisted");
    const count = presence?.line;
    // During a game, the player's countdown says that others are waiting.
    if (!count || (seat !== null && state.status === "playing")) return "";
    return seat === null ? t("table.waiting", { count }) : t("table.waiting_for_seat", { count });
  }

  /** @param {RoomSnapshot} snapshot */
  function show({ state, seat }) {
    const { title, table, standing, status, can_rematch: again, at_table: atTable = "" } = state;
    if (seat !== null && position !== null) {
      position = null;
      notify(t("table.seated"));
      navigator.vibrate?.(200);
    }
    heading.hidden = !title && !table?.games && !atTable;
    fill(name, h("bdi", {}, localTitle(title)));
    if (atTable !== parent) fill(record, link(t("table.side_game"), `r/${(parent = atTable)}`, ""));
    if (table) setText(record, showRecord(table));
    if (table && !standing) void showWinner(table.last_winner ?? ""); // A standing table lists all its winners.
    // Someone who has just played cannot have a rematch while others wait.
    const wantsSeat = seat === null ? status !== "waiting" : status === "finished" && !again;
    playNow.hidden = !standing || !wantsSeat;
    playNow.classList.toggle("primary", position === null);
    join.hidden = !table || position !== null || !wantsSeat;
    join.classList.toggle("primary", !standing);
    leave.hidden = position === null;
  }

  const setPosition = (/** @type {number | null} */ latest) => (position = latest);
  return { heading, buttons: [playNow, join, leave], describe, show, setPosition };
}
