// The panels of the moderation page. Each exported function loads one panel and returns its elements.

import { showMoment, showSpan } from "../language/formats.js";
import { announcement } from "../net/operator-notices.js";
import { ask } from "../net/server.js";
import { button, confirmButton, entry, fill, form, h, link, notify } from "../widgets/dom.js";
import { versus } from "../widgets/names.js";
import { showCode } from "../widgets/words.js";
import { playerDetails, showKnown } from "./sanctions.js";

/**
 * A list with a "More" button that fetches the next page.
 * @template {{next?: string | null}} ResultPage
 * @param {(after?: string) => Promise<ResultPage>} fetch
 * @param {(page: ResultPage) => HTMLElement[]} draw
 * @param {string} whenEmpty
 * @param {"ul" | "div"} [tag]
 */
async function paged(fetch, draw, whenEmpty, tag = "ul") {
  const list = h(tag, { class: tag === "ul" && "entries" });
  /** @type {string | undefined} */
  let after;
  const load = async () => {
    const page = await fetch(after);
    list.append(...draw(page));
    after = page.next ?? undefined;
    more.hidden = !after;
  };
  const more = button("More", load);
  const empty = h("p", { class: "faint" }, whenEmpty);
  await load();
  // Dismissing a report or closing a room removes its entry, so the list can become empty later.
  const showIfEmpty = () => (empty.hidden = list.childElementCount > 0 || Boolean(after));
  new MutationObserver(showIfEmpty).observe(list, { childList: true });
  showIfEmpty();
  return [list, empty, more];
}

/** @param {Messages["reports"]["reports"][number]} report */
function reportCard({ id, at_ms: at, from, player, reason, room, chat, player_deleted: deleted }) {
  const messages = chat.map(({ from: { id, name }, text }) =>
    h("p", { class: id === player.id ? "" : "faint" }, h("b", {}, h("bdi", {}, name)), ": ", h("bdi", {}, text)),
  );
  /** @type {() => Promise<void>} */
  const dismiss = () => ask("dismiss_report", { report: id }).then(() => card.remove());
  const card = h(
    "article",
    {},
    h("h2", {}, `${showMoment(at)}${room ? ` · ${showCode(room)}` : ""}`),
    h("p", {}, h("bdi", {}, from.name), " reports ", h("bdi", {}, player.name), ": ", h("bdi", {}, reason)),
    messages.length > 0 && h("details", {}, h("summary", {}, "The room's chat"), ...messages),
    deleted
      ? h("p", {}, "That player's identity has been deleted since.")
      : playerDetails(player, "", "", "Mute, rename or ban "),
    h("p", {}, confirmButton("Dismiss the report", "Really delete it, with its chat?", dismiss)),
  );
  return card;
}

export const reports = () =>
  paged(
    (after) => ask("reports", { after }),
    (page) => page.reports.map(reportCard),
    "No report is waiting.",
    "div",
  );

export async function people() {
  const found = h("div");
  /** @param {string} text */
  const look = async (text) => {
    const search = text || undefined;
    const title = h("h2");
    /** @param {Messages["online"]} page */
    const draw = ({ players, total }) => {
      title.textContent = `Online: ${total}`;
      return players.map((each) =>
        playerDetails(each, [each.address, ...(each.other_addresses ?? []), ...each.rooms.map(showCode)].join(" · ")),
      );
    };
    const online = await paged((after) => ask("online", { after, search }), draw, "Nobody.", "div");
    const { players } = await ask("find_players", { search });
    const known = players.map((each) => playerDetails(each, "", showKnown(each)));
    fill(
      found,
      title,
      ...online,
      h("h2", {}, search ? "Online or not" : "Under a sanction"),
      ...known,
      !known.length && h("p", { class: "faint" }, "Nobody."),
    );
  };
  await look("");
  return [form("A name or an id", h("input", { type: "search", maxlength: 32 }), "Search", look), found];
}

export async function rooms() {
  const why = h("input", { maxlength: 300 });
  /** @param {RoomSummary} summary */
  const roomEntry = ({ room, title, players, status }) => {
    const close = () => ask("close", { room, reason: why.value.trim() || undefined }).then(() => element.remove());
    const element = entry(
      [title && h("bdi", {}, `${title}: `), ...versus(players)],
      `${showCode(room)} · ${status}`,
      link("See", `r/${room}`),
      confirmButton("Close", "Really?", close),
    );
    return element;
  };
  /** @param {Messages["open_rooms"]} page */
  const draw = (page) => page.rooms.map(roomEntry);
  return [
    h("label", {}, "A reason, for the log", why),
    ...(await paged((after) => ask("open_rooms", { after }), draw, "No room is open.")),
  ];
}

export async function announcing() {
  const input = h("input", { required: true, maxlength: 300 });
  const current = h("p", { role: "status" });
  const show = (/** @type {string} */ text) =>
    text ? fill(current, "Announced now: ", h("bdi", {}, text)) : fill(current, "Nothing is announced.");
  show(announcement);
  const clear = async () => {
    await ask("announce", {});
    show("");
    notify("The announcement is cleared.");
  };
  return [
    current,
    form("To everyone, and to all who come until it is cleared", input, "Announce it", (text) =>
      ask("announce", { text }).then(() => show(text)),
    ),
    button("Clear the announcement", clear),
  ];
}

/**
 * The log has a sanction's length in seconds, as in "ban for 86400 s".
 * @param {string} what
 */
const withRoughLength = (what) => what.replace(/(?<=^\w+ for )(\d+) s\b/, (_, seconds) => showSpan(seconds * 1000));

export const log = () =>
  paged(
    (after) => ask("actions", { after }),
    ({ actions }) =>
      actions.map(({ at_ms: at, what, whom, why }) =>
        entry([`${withRoughLength(what)}: `, h("bdi", {}, whom), why && " · ", h("bdi", {}, why)], showMoment(at)),
      ),
    "Nothing has been done yet.",
  );
