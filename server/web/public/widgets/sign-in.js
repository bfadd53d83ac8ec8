// Signing in as another player: with a passkey, with a code, or by switching back to a player that this browser used before.

import { findSignInCodes } from "../codes.js";
import { tokenFromPasskey } from "../net/passkeys.js";
import { ask, self, server, tokens } from "../net/server.js";
import { redeem, tryHello } from "../net/sign-in.js";
import { button, entry, fill, flexRow, form, h, notify, reveal } from "./dom.js";

/** @param {Messages["welcome"]} welcome */
function become(welcome) {
  tokens.keep(welcome, "shared");
  server.change("chosen");
  notify("This browser is signed in.");
}

/** @type {(answer: HTMLElement, text: string) => void} */
const showError = (answer, text) => reveal(answer, h("p", { class: "wrong" }, text));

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

/**
 * Signs in, after asking if that would set aside a player who has games. Any error is shown in `answer`.
 * @param {HTMLElement} answer
 * @param {() => Promise<Messages["welcome"]>} prove
 */
async function signIn(answer, prove) {
  const proceed = async () => {
    try {
      become(await prove());
      fill(answer);
    } catch (why) {
      showError(answer, /** @type {Error} */ (why).message);
    }
  };
  const question = await warning();
  if (!question) return proceed();
  const choices = [button("Sign in anyway", proceed, { class: "primary" }), button("Cancel", () => fill(answer))];
  return reveal(answer, h("div", { class: "panel" }, question, flexRow(...choices)));
}

/** @param {HTMLElement} answer Where a question or an error is shown. */
export function passkeySignInButton(answer) {
  const prove = async () => {
    const welcome = await tryHello({ token: await tokenFromPasskey() });
    if (!welcome) throw new Error("That passkey has just been signed out.");
    return welcome;
  };
  return button("Use my passkey", () => signIn(answer, prove));
}

/** @param {string} [value] A code that came in a link. */
export function signInForm(value = "") {
  const answer = h("div", { role: "status" });
  const input = h("input", {
    value,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const element = form("A code from another device, or a recovery code", input, "Sign in", async (typed) => {
    const codes = findSignInCodes(typed);
    if (codes.length === 0)
      return showError(
        answer,
        "That is not a whole code. A code from another device has 10 letters and digits, and a recovery code has 36.",
      );
    return signIn(answer, async () => {
      const welcome = await redeem(codes);
      input.value = "";
      return welcome;
    });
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
