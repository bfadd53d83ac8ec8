// The form for reporting a player to the operator.

import { sentences, t } from "../language/text.js";
import { ask, self } from "../net/server.js";
import { tab } from "../site.js";
import { fill, form, h } from "./dom.js";
import { checkbox } from "./options.js";
import { showCode } from "./words.js";

const peopleRemembered = 200;

/** @returns {[player: string, room: string][]} The latest first. */
const lastHeard = () => JSON.parse(tab.get("heard") ?? "[]");

/**
 * Remembers the room where this tab last saw a player chat, so that a report about the player can attach that room's
 * chat.
 * @param {string} player
 * @param {string} room
 */
export function noteSpeaker(player, room) {
  const others = lastHeard().filter(([each]) => each !== player);
  tab.set("heard", JSON.stringify([[player, room], ...others].slice(0, peopleRemembered)));
}

/**
 * The room where `player` last chatted, or else a room where they have played against the user.
 * @param {string} player
 */
async function sharedRoom(player) {
  const heard = lastHeard().find(([each]) => each === player);
  if (heard) return { room: heard[1], spoke: true };
  if (!self.id) return undefined;
  const [{ unfinished }, { games }] = await Promise.all([ask("profile", {}), ask("history", {})]);
  const game = [...unfinished, ...games].find(({ players }) => players.some((each) => each?.id === player));
  return game && { room: game.room, spoke: false };
}

/** @param {string} player */
export async function reportForm(player) {
  const shared = await sharedRoom(player).catch(() => undefined);
  const code = shared && showCode(shared.room);
  const label = shared?.spoke ? "report.attach_spoken" : "report.attach_played";
  const attach = shared && checkbox(t(label, { code }));
  if (attach) attach.input.checked = true;
  const body = h("div", { class: "stack", role: "status" });
  const send = async (/** @type {string} */ reason) => {
    const room = attach?.input.checked ? shared?.room : undefined;
    const { chat_attached: attached } = await ask("report", { player, reason, room });
    const evidence = attached ? "report.attached" : "report.nothing_attached";
    fill(body, sentences(t("report.sent"), room && t(evidence, { code })));
  };
  fill(
    body,
    attach ? attach.element : h("p", { class: "faint" }, t("report.no_chat")),
    form(t("report.what"), h("input", { required: true, maxlength: 300 }), t("report.send"), send),
  );
  return h("details", {}, h("summary", {}, t("report.title")), body);
}
