// A player's name and devices.

import { findLinkCode, findRecoveryCode } from "../codes.js";
import { makeRecoveryCode, recover } from "../net/recovery.js";
import { ask, rename, server, tokens } from "../net/server.js";
import { switches } from "../widgets/attention.js";
import { button, carefulButton, entry, fill, form, h, notify } from "../widgets/dom.js";
import { linkName } from "../widgets/words.js";
import { ownLink } from "./player.js";

/** Asks first, if signing in would set aside a player who has something to lose. */
function signInForm() {
  const asking = h("div", { role: "status" });
  const input = h("input", { required: true, autocomplete: "off" });
  const element = form("A code from another device, or a recovery code", input, "Sign in", async (typed) => {
    const signIn = async () => {
      const token = findRecoveryCode(typed);
      await server.link(token ? await recover(token) : findLinkCode(typed));
      setTimeout(notify, 0, "This browser is signed in.");
    };
    const [{ player, wins, losses, unfinished, hosting }, { games }] = await Promise.all([
      ask("profile", {}),
      ask("history", {}),
    ]);
    if (games.length + unfinished.length + hosting.length === 0) return signIn();
    const record = `${wins} won, ${losses} lost, ${unfinished.length} unfinished${player.matches ? `, rating ${Math.round(player.rating)}` : ""}`;
    const warning = h(
      "p",
      {},
      "This browser is ",
      h("bdi", {}, player.name),
      ` (${record}). If you sign in, it stops being that player. They are set aside here, and you can switch back.`,
    );
    const choices = [button("Sign in anyway", signIn, { class: "primary" }), button("Cancel", () => fill(asking))];
    return fill(asking, h("div", { class: "panel" }, warning, h("div", { class: "row" }, ...choices)));
  });
  return h("div", { class: "stack" }, element, asking);
}

function formerPlayers() {
  const lines = tokens.former().map(({ token, name }) => {
    const switchBack = () => {
      tokens.keep({ token, player: { name } }, "shared");
      server.change("chosen");
    };
    return entry([h("bdi", {}, name)], "Works unless it was signed out or deleted", button("Switch back", switchBack));
  });
  return (
    lines.length > 0 && h("div", {}, h("h2", {}, "Set aside in this browser"), h("ul", { class: "entries" }, ...lines))
  );
}

/** @type {Page} */
export async function identityPage(view) {
  const { player, blocked } = await ask("profile", {});
  const naming = form("Your name", h("input", { value: player.name, required: true }), "Save", async (name) => {
    await rename(name);
    notify("Your name is saved.");
  });
  const offered = h("div", { role: "status" });
  const offer = button("Get a code", async () => {
    const { code, expires_in_ms: life } = await ask("link", {});
    const how = `It works once, for ${life / 60000} minutes. Whoever has it becomes you. In a terminal: marienbad link ${code}`;
    fill(offered, h("p", { class: "code" }, code), h("p", { class: "faint" }, how));
    const shown = offered.firstChild;
    setTimeout(() => offered.firstChild === shown && fill(offered), life);
  });
  const save = button("Get a recovery code", async () => {
    const code = await makeRecoveryCode();
    const how =
      "Keep it safe. Whoever has it becomes you, in any browser or terminal, until you sign other devices out.";
    const href = `data:text/plain,${encodeURIComponent(`Your recovery code for ${location.host}: ${code}\n`)}`;
    fill(
      offered,
      h("p", { class: "code long" }, code),
      h("p", { class: "faint" }, how),
      h("p", {}, h("a", { class: "button", href, download: "marienbad-recovery.txt" }, "Save it as a file")),
    );
  });
  const signOut = button("Sign other devices out", async () => {
    await ask("sign_out_others", {});
    fill(offered);
    notify("Every other device is signed out.");
  });
  const keeping =
    "Only this browser remembers you, and it can forget: Safari does after a week or more without a visit. Keep a recovery code to be safe. " +
    "The server forgets a guest who has never finished a game, after a week away.";
  fill(
    view,
    h(
      "section",
      { class: "narrow" },
      h("h1", {}, "You"),
      h("div", { class: "stack" }, naming, ownLink(player.id), switches()),
      blocked.length > 0 && h("h2", {}, "Blocked"),
      ...blocked.map((each) => h("p", {}, linkName(each, blocked))),
      h("h2", {}, "Devices"),
      h("p", {}, "There are no passwords. A one-time code makes another browser or terminal the same player."),
      h("p", { class: "faint" }, keeping),
      h("p", { class: "row" }, offer, save, signOut),
      offered,
      signInForm(),
      formerPlayers(),
      h("h2", {}, "Leaving"),
      h(
        "p",
        {},
        "Your name, rating and lessons are deleted, and your unfinished games are lost. Your games stay, as Anonymous.",
      ),
      carefulButton("Delete my identity", "Really delete it, for good?", () => ask("delete_identity", {})),
    ),
  );
}
