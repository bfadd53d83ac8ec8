// What the operator can do to one player.

import { showMoment } from "../language/formats.js";
import { ask } from "../net/server.js";
import { button, confirmButton, fill, flexRow, h } from "../widgets/dom.js";
import { checkbox, menu } from "../widgets/options.js";

const hour = 3600000;

/** @typedef {Messages["players"]["players"][number]} KnownPlayer */

/** @param {KnownPlayer} player */
export const showKnown = ({ sanctions, former_name: former }) =>
  [former && `formerly \u2068${former}\u2069`, ...sanctions.map(({ kind }) => kind)].filter(Boolean).join(", ");

/**
 * @param {string} player
 * @param {(latest: KnownPlayer) => void} onRead
 */
function controls(player, onRead) {
  const state = h("p", { role: "status" });
  const refresh = async () => {
    const found = (await ask("find_players", { search: player })).players.find(({ id }) => id === player);
    if (!found) return void state.parentElement?.replaceChildren(h("p", {}, "This identity has been deleted."));
    onRead(found);
    const descriptions = found.sanctions.map(
      ({ kind, reason, until_ms: until }) =>
        `${kind}${until ? ` until ${showMoment(until)}` : ""}: \u2068${reason}\u2069`,
    );
    state.textContent = descriptions.length ? `In force: ${descriptions.join("; ")}` : "No sanction is in force.";
  };
  const reason = h("input", { maxlength: 300 });
  const length = menu(
    "For",
    [
      [hour, "an hour"],
      [24 * hour, "a day"],
      [7 * 24 * hour, "a week"],
      ["", "good"],
    ],
    24 * hour,
  );
  const banAddresses = checkbox("A ban also stops new guests from their IP addresses, for a day");
  /**
   * Waits for a sanction or a pardon. The reason field is then cleared, so that the next action is not logged with the
   * same reason.
   * @param {Promise<unknown>} action
   */
  const conclude = (action) => action.then(() => (reason.value = "")).finally(refresh);
  /** @param {Requests["sanction"]["kind"]} kind */
  const impose = (kind) => async () => {
    if (!reason.value.trim()) throw new Error("Give a reason. The player is shown it.");
    const sanction = ask("sanction", {
      player,
      kind,
      reason: reason.value,
      for_ms: Number(length.select.value) || undefined,
      address_for_ms: kind === "ban" && banAddresses.input.checked ? 24 * hour : undefined,
    });
    await conclude(sanction);
  };
  const pardon = () => conclude(ask("pardon", { player, reason: reason.value.trim() || undefined }));
  refresh().catch(() => undefined);
  return [
    state,
    flexRow(h("label", {}, "Reason", reason), length.element),
    banAddresses.element,
    flexRow(
      button("Mute", impose("mute")),
      confirmButton("Rename", "Really rename?", impose("rename")),
      confirmButton("Ban", "Really ban?", impose("ban")),
      button("Pardon", pardon),
    ),
  ];
}

/**
 * A player's entry in a list, which expands to show the sanction controls.
 * @param {{id: string, name: string}} player
 * @param {string} detail
 * @param {string} [sanctions] The initial text. It is refreshed when the entry is expanded.
 * @param {string} [lead] Words to put before the name.
 */
export function playerDetails({ id, name }, detail, sanctions = "", lead = "") {
  const body = h("div", { class: "stack" });
  const [shownName, shownSanctions] = [h("bdi", {}, name), h("span", {}, sanctions)];
  /** @param {KnownPlayer} latest */
  const update = (latest) => {
    shownName.textContent = latest.name;
    shownSanctions.textContent = showKnown(latest);
  };
  const summary = h("summary", {}, h("b", {}, lead, shownName), ` ${id} ${detail} `, shownSanctions);
  const details = h("details", {}, summary, body);
  details.addEventListener("toggle", () => fill(body, ...(details.open ? controls(id, update) : [])));
  return details;
}
