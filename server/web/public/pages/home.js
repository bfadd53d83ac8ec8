import { Board } from "../widgets/board.js";
import { ask } from "../net/connection.js";
import { button, entry, fill, form, h } from "../widgets/dom.js";
import { roomOptions } from "../widgets/options.js";
import { go, link, tab } from "../site.js";
import { showRules, versus } from "../widgets/words.js";

/** @param {object} fields */
export async function host(fields) {
  const { room } = await ask("create", fields);
  tab.set("hosting", room);
  go(`r/${room}`);
}

/**
 * A list of rooms that is redrawn only when it has changed, so that it does not drop the keyboard's place.
 * @param {string} title
 * @param {(room: RoomSummary) => string} verb
 * @param {string} [whenEmpty] Without it, an empty list is hidden.
 */
function roomList(title, verb, whenEmpty) {
  const list = h("ul", { class: "entries" });
  const element = h("section", { hidden: !whenEmpty }, h("h2", {}, title), list);
  let shown = "";
  /** @param {RoomSummary} room */
  const line = (room) => {
    const detail = `${showRules(room.rules)}${room.spectators ? ` · ${room.spectators} watching` : ""}`;
    return entry(versus(room.players), detail, link(verb(room), `r/${room.room}`));
  };
  /** @param {RoomSummary[]} rooms */
  const show = (rooms) => {
    if (shown === JSON.stringify(rooms)) return;
    shown = JSON.stringify(rooms);
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    element.hidden = rooms.length === 0 && !whenEmpty;
    fill(list, ...rooms.map(line), rooms.length === 0 && h("li", { class: "faint" }, whenEmpty));
    [...list.querySelectorAll("a")].find((each) => each.href === focused)?.focus();
  };
  return { element, show };
}

/** @type {Page} */
export async function homePage(view, signal) {
  const options = roomOptions();
  const yours = roomList("Your unfinished games", () => "Resume");
  const open = roomList(
    "Public rooms",
    (room) => (room.status === "waiting" ? "Join" : "Watch"),
    "None is open at the moment.",
  );
  const picture = new Board({ rows: [1, 3, 5, 7], max_take: null }).element;
  const rules =
    "Sixteen matches lie in rows of 1, 3, 5 and 7. On your turn, take as many as you like from one row. " +
    "Whoever takes the last match loses.";
  const start = h(
    "div",
    { class: "row" },
    button("Play the bot", () => host(options.read(true)), { class: "primary" }),
    button("Invite a friend", () => host(options.read(false))),
  );
  const code = h("input", {
    placeholder: "K7QM-2XPD",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  const words = h("div", {}, h("h1", {}, "Leave them the last match."), h("p", {}, rules), start, options.element);
  const side = h(
    "div",
    {},
    h("h2", {}, "Play a stranger"),
    h("p", { class: "row" }, link("Quick match", "#match"), link("Rated", "#match-rated")),
    h("h2", {}, "Have a code?"),
    form("Room code", code, "Open", (typed) => go(`r/${encodeURIComponent(typed.split("/").pop() ?? "")}`)),
  );
  fill(
    view,
    h("div", { class: "split hero" }, words, picture),
    h("div", { class: "split" }, h("div", {}, yours.element, open.element), side),
  );

  let busy = false;
  const refresh = async () => {
    if (busy) return;
    busy = true;
    try {
      open.show((await ask("list")).rooms);
      yours.show((await ask("profile")).unfinished);
    } catch {
      // The next round tries again.
    }
    busy = false;
  };
  const polling = setInterval(() => document.hidden || refresh(), 3000);
  signal.addEventListener("abort", () => clearInterval(polling));
  await refresh();
}
