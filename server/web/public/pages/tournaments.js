// Opening a tournament, and finding one.

import { ask, self } from "../net/server.js";
import { go } from "../site.js";
import { entry, flexRow, form, h, link, showPage } from "../widgets/dom.js";
import { checkbox, menu } from "../widgets/options.js";
import { showFormat } from "../widgets/standings.js";

/** @param {AbortSignal} signal */
function openingForm(signal) {
  const arenas = [5, 10, 20, 30, 45, 60].map((minutes) => [`Arena, ${minutes} minutes`, `Arena ${minutes}`]);
  const swisses = [3, 4, 5, 7, 9].map((rounds) => [`Swiss, ${rounds} rounds`, `Swiss ${rounds}`]);
  const format = menu("Format", Object.fromEntries([...arenas, ...swisses]), "Arena, 20 minutes");
  const clocks = { "30 s + 1": "30+1", "1 min + 2": "60+2", "3 min + 2": "180+2" };
  const clock = menu("Clock for each game", clocks, "1 min + 2");
  const start = menu("Starts", { "When I say": "", "In 5 minutes": 5, "In 15 minutes": 15, "In an hour": 60 });
  const [listed, rated, programs] = [checkbox("List it in public"), checkbox("Rated"), checkbox("Open to programs")];
  const title = h("input", {
    maxlength: 60,
    autocomplete: "off",
    placeholder: self.name ? `${self.name}'s tournament` : "A tournament",
  });
  const opening = form("Title", title, "Open it", async (typed) => {
    const [system, length] = format.select.value.split(" ");
    const [initial = 0, increment = 0] = clock.select.value.split("+").map(Number);
    const { tournament } = await ask("open_tournament", {
      title: typed || title.placeholder,
      ...(system === "Arena"
        ? { system: "arena", minutes: Number(length) }
        : { system: "swiss", rounds: Number(length) }),
      clock: { initial_ms: initial * 1000, increment_ms: increment * 1000 },
      starts_in_ms: Number(start.select.value) * 60000 || null,
      public: listed.input.checked,
      rated: rated.input.checked,
      programs: programs.input.checked,
    });
    if (!signal.aborted) go(`t/${tournament}`);
  });
  opening.querySelector("button")?.classList.add("primary");
  const menus = flexRow(format.element, clock.element, start.element);
  return h("div", { class: "stack" }, menus, flexRow(listed.element, rated.element, programs.element), opening);
}

/** @type {Page} */
export async function tournamentsPage(view, signal) {
  const { tournaments } = await ask("tournaments", {});
  const entries = tournaments.map((each) =>
    entry(
      [h("bdi", {}, each.title)],
      `${showFormat(each)} · ${each.total} entered · ${each.status}`,
      link(each.status === "finished" ? "Results" : "Go there", `t/${each.tournament}`),
    ),
  );
  const about =
    "Each pairing is two games from one random board, and each game won is a point. In an arena, whoever is free plays again until the time is up. " +
    "A Swiss has rounds, and nobody meets twice. People enter by a code, with no account, and you need not play or stay.";
  const listed =
    entries.length > 0 ? [h("h2", {}, "Public, and yours"), h("ul", { class: "entries" }, ...entries)] : [];
  showPage(view, "Tournaments", h("p", {}, about), openingForm(signal), ...listed);
}
