// A complaint to the operator.

import { ask } from "../net/server.js";
import { fill, form, h } from "./dom.js";

/** @type {string | undefined} */
let lastRoom;

/**
 * A report is about the room that was last in view, whose chat the server attaches.
 * @param {string} room
 */
export const noteRoom = (room) => void (lastRoom = room);

/** @param {string} player */
export function reportForm(player) {
  const body = h("div", { role: "status" });
  const send = async (/** @type {string} */ reason) => {
    await ask("report", { player, reason, room: lastRoom });
    fill(body, "The operator has your report.");
  };
  fill(
    body,
    form("What did they do?", h("input", { required: true, maxlength: 300 }), "Send the report", send),
    lastRoom && h("p", { class: "faint" }, "The recent chat of the room that you were in goes with it."),
  );
  return h("details", {}, h("summary", {}, "Report them to the operator"), body);
}
