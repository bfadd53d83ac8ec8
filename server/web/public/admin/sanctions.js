// What the operator can do to one player.

import { ask } from "../net/server.js";
import { button, carefulButton, fill, h } from "../widgets/dom.js";
import { checkbox, menu } from "../widgets/options.js";
import { showMoment } from "../widgets/words.js";

const hour = 3600000;

/** @param {string} player */
function controls(player) {
  const state = h("p", { role: "status" });
  const refresh = async () => {
    const [found] = (await ask("find_players", { search: player })).players;
    const lines = found?.sanctions.map(
      ({ kind, reason, until_ms: until }) =>
        `${kind}${until ? ` until ${showMoment(until)}` : ""}: \u2068${reason}\u2069`,
    );
    state.textContent = lines?.length ? `In force: ${lines.join("; ")}` : "No sanction is in force.";
  };
  const reason = h("input", { maxlength: 300 });
  const length = menu(
    "For",
    [
      [String(hour), "an hour"],
      [String(24 * hour), "a day"],
      [String(7 * 24 * hour), "a week"],
      ["", "good"],
    ],
    1,
  );
  const wide = checkbox("A ban also stops new guests from their addresses, for a day");
  /** @param {Requests["sanction"]["kind"]} kind */
  const impose = (kind) => async () => {
    if (!reason.value.trim()) throw new Error("Give a reason. The player is shown it.");
    await ask("sanction", {
      player,
      kind,
      reason: reason.value,
      for_ms: Number(length.select.value) || undefined,
      address_for_ms: kind === "ban" && wide.input.checked ? 24 * hour : undefined,
    });
    await refresh();
  };
  const pardon = () => ask("pardon", { player, reason: reason.value.trim() || undefined }).then(refresh);
  refresh().catch(() => undefined);
  return [
    state,
    h("div", { class: "row" }, h("label", {}, "Reason", reason), length.element),
    wide.element,
    h(
      "div",
      { class: "row" },
      button("Mute", impose("mute")),
      carefulButton("Rename", "Really rename?", impose("rename")),
      carefulButton("Ban", "Really ban?", impose("ban")),
      button("Pardon", pardon),
    ),
  ];
}

/**
 * A line that opens into the controls.
 * @param {{id: string, name: string}} player
 * @param {string} detail
 */
export function dossier({ id, name }, detail) {
  const body = h("div", { class: "stack" });
  const details = h("details", {}, h("summary", {}, h("b", {}, h("bdi", {}, name)), ` ${id} ${detail}`), body);
  details.addEventListener("toggle", () => fill(body, ...(details.open ? controls(id) : [])));
  return details;
}
