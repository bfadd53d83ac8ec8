// Signing in as another player: with a passkey, with a code, or by switching back to a player that this browser used before.

import { findSignInCodes } from "../codes.js";
import { localName } from "../language/from-server.js";
import { isolate, sentences, t } from "../language/text.js";
import { tokenFromPasskey } from "../net/passkeys.js";
import { ask, self, server, tokens } from "../net/server.js";
import { redeem, tryHello } from "../net/sign-in.js";
import { button, entry, fill, flexRow, form, h, notify, reveal } from "./dom.js";

/** @param {Messages["welcome"]} welcome */
function become(welcome) {
  tokens.keep(welcome, "shared");
  server.change("chosen");
  notify(t("sign_in.done"));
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
  const values = {
    name: isolate(localName(player)),
    wins,
    losses,
    unfinished: unfinished.length,
    rating: Math.round(player.rating),
  };
  const who = player.matches ? "sign_in.current_rated" : "sign_in.current";
  return h("p", {}, sentences(t(who, values), t("sign_in.warning")));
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
  const choices = [
    button(t("sign_in.anyway"), proceed, { class: "primary" }),
    button(t("action.cancel"), () => fill(answer)),
  ];
  return reveal(answer, h("div", { class: "panel" }, question, flexRow(...choices)));
}

/** @param {HTMLElement} answer Where a question or an error is shown. */
export function passkeySignInButton(answer) {
  const prove = async () => {
    const welcome = await tryHello({ token: await tokenFromPasskey() });
    if (!welcome) throw new Error(t("passkey.signed_out"));
    return welcome;
  };
  return button(t("passkey.use"), () => signIn(answer, prove));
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
  const element = form(t("sign_in.label"), input, t("sign_in.action"), async (typed) => {
    const codes = findSignInCodes(typed);
    if (codes.length === 0) return showError(answer, t("sign_in.incomplete"));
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
    const label = [h("bdi", {}, localName({ name }))];
    const switchBack = async () => {
      const welcome = await tryHello({ token });
      if (welcome) return become(welcome);
      tokens.discard(token);
      item.replaceWith(entry(label, t("former.gone")));
    };
    const item = tokens.isUnknown(token)
      ? entry(label, t("former.unknown"), button(t("former.check"), switchBack))
      : entry(label, t("former.works"), button(t("former.switch"), switchBack));
    return item;
  });
  return entries.length > 0 && h("div", {}, h("h2", {}, t("former.title")), h("ul", { class: "entries" }, ...entries));
}
