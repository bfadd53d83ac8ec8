// The operator's tools for one tournament, finished or not.

import { findRoom } from "../codes.js";
import { ask } from "../net/server.js";
import { confirmButton, fill, flexRow, form, h, link } from "../widgets/dom.js";
import { showCode } from "../widgets/words.js";

/**
 * A tournament's entry in a list, which expands to show the operator's tools.
 * @param {TournamentSummary} summary
 * @param {() => string | undefined} reason What the operator has typed for the log.
 */
function tournamentTools(summary, reason) {
  const { tournament } = summary;
  const element = h("details");
  const redraw = async () => draw(await ask("standings", { tournament }));
  /** @param {{title?: string, public?: boolean}} change */
  const edit = (change) => ask("edit_tournament", { tournament, reason: reason(), ...change }).then(redraw);
  /** @param {TournamentSummary} latest */
  function draw({ title, status, total, public: listed }) {
    const facts = [showCode(tournament), status, listed ? "public" : "not listed", `${total} entered`].join(" · ");
    const input = h("input", { value: title, required: true, maxlength: 60 });
    const tools = [
      link("See", `t/${tournament}`),
      listed
        ? confirmButton("Hide", "Really hide it?", () => edit({ public: false }))
        : confirmButton("Make public", "Really list it for everyone?", () => edit({ public: true })),
      status !== "finished" &&
        confirmButton("Stop", "Really stop it?", () => ask("stop", { tournament, reason: reason() }).then(redraw)),
    ];
    const retitle = form("Its title", input, "Retitle", (typed) => edit({ title: typed }));
    const heading = h("summary", {}, h("b", {}, h("bdi", {}, title)), ` ${facts}`);
    fill(element, heading, h("div", { class: "stack" }, retitle, flexRow(...tools)));
  }
  draw(summary);
  return element;
}

export async function tournaments() {
  const why = h("input", { maxlength: 300 });
  const reason = () => why.value.trim() || undefined;
  const [open, listed] = await Promise.all([ask("open_rooms", {}), ask("tournaments", {})]);
  const all = [...open.tournaments, ...listed.tournaments.filter(({ status }) => status === "finished")];
  const list = h("div", {}, ...all.map((each) => tournamentTools(each, reason)));
  if (all.length === 0) fill(list, h("p", { class: "faint" }, "No tournament is open, and none is listed."));
  const find = form("Any tournament's code or link", h("input", { required: true }), "Find", async (typed) => {
    const tournament = findRoom(typed)?.split("/")[1];
    if (!tournament) throw new Error("That does not hold one tournament's code or link.");
    const found = tournamentTools(await ask("standings", { tournament }), reason);
    found.open = true;
    fill(list, found);
  });
  return [find, h("label", {}, "A reason, for the log", why), list];
}
