// Signing in as another player: with a code, or by switching back to a player that this browser used before.

import { findSignInCodes } from "../codes.js";
import { ask, self, server, tokens } from "../net/server.js";
import { redeem, tryHello } from "../net/sign-in.js";
import { button, entry, fill, flexRow, form, h, notify, reveal } from "./dom.js";

/** @param {Messages["welcome"]} welcome */
function become(welcome) {
  tokens.keep(welcome, "shared");
  server.change("chosen");
  notify("This browser is signed in.");
}

/** A warning that signing in replaces the current player. Undefined if that player has no games or rooms to lose. */
async function warning() {
  if (!self.id || server.refusal) return undefined;
  const [{ player, wins, losses, unfinished, hosting }, { games }] = await Promise.all([
    ask("profile", {}),
    ask("history", {}),
  ]);
  if (games.length + unfinished.length + hosting.length === 0) return undefined;
  const rating = player.matches ? `, rating ${Math.round(player.rating)}` : "";
  return h(
    "p",
    {},
    "This browser is ",
    h("bdi", {}, player.name),
    ` (${wins} won, ${losses} lost, ${unfinished.length} unfinished${rating}). `,
    "If you sign in, it stops being that player. They are set aside here, and you can switch back.",
  );
}

export function signInForm() {
  const answer = h("div", { role: "status" });
  const input = h("input", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  /** @param {string} text */
  const showError = (text) => reveal(answer, h("p", { class: "wrong" }, text));
  const element = form("A code from another device, or a recovery code", input, "Sign in", async (typed) => {
    const codes = findSignInCodes(typed);
    if (codes.length === 0)
      return showError(
        "That is not a whole code. A code from another device has 10 letters and digits, and a recovery code has 36.",
      );
    const signIn = async () => {
      try {
        become(await redeem(codes));
        input.value = "";
        fill(answer);
      } catch (why) {
        showError(/** @type {Error} */ (why).message);
      }
    };
    const question = await warning();
    if (!question) return signIn();
    const choices = [button("Sign in anyway", signIn, { class: "primary" }), button("Cancel", () => fill(answer))];
    return reveal(answer, h("div", { class: "panel" }, question, flexRow(...choices)));
  });
  // The error or question below the field is about the code that was submitted, so editing the field clears it.
  // Otherwise "Sign in anyway" would send the old code.
  input.addEventListener("input", () => fill(answer));
  return h("div", { class: "stack" }, element, answer);
}

export function formerPlayers() {
  const entries = tokens.former().map(({ token, name }) => {
    const label = [h("bdi", {}, name)];
    const switchBack = async () => {
      const welcome = await tryHello({ token });
      if (welcome) return become(welcome);
      tokens.discard(token);
      item.replaceWith(entry(label, "This browser can no longer sign in as them: they were signed out or deleted."));
    };
    const item = tokens.isUnknown(token)
      ? entry(label, "The server no longer knew this player", button("Check again", switchBack))
      : entry(label, "Works unless it was signed out or deleted", button("Switch back", switchBack));
    return item;
  });
  return (
    entries.length > 0 &&
    h("div", {}, h("h2", {}, "Set aside in this browser"), h("ul", { class: "entries" }, ...entries))
  );
}
