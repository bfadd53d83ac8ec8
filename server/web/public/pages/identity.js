// The "You" page: the player's name, their other devices and recovery codes, and deleting their identity.

import { hasPasskeys, savePasskey } from "../net/passkeys.js";
import { ask, rename } from "../net/server.js";
import { urlOf } from "../site.js";
import { alertSettings } from "../widgets/attention.js";
import {
  button,
  confirmButton,
  downloadLink,
  fill,
  flexRow,
  form,
  h,
  notify,
  reveal,
  showPage,
} from "../widgets/dom.js";
import { publicLink, qrCode, shareable } from "../widgets/invitation.js";
import { formerPlayers, passkeySignInButton, signInForm } from "../widgets/sign-in.js";
import { linkName } from "../widgets/words.js";
import { ownLink } from "./player.js";

/** @param {HTMLElement} container */
async function showLinkCode(container) {
  const { code, expires_in_ms: lifetime } = await ask("link", {});
  const how = `It works once, for ${lifetime / 60000} minutes. Whoever has it becomes you. In a terminal: marienbad link ${code}`;
  const shown = h("p", { class: "code" }, code);
  const url = publicLink(`#link=${code}`);
  reveal(
    container,
    h(
      "div",
      { class: "panel" },
      shown,
      qrCode(url),
      shareable("Open this link on the other device", url),
      h("p", { class: "faint" }, how),
    ),
  );
  setTimeout(() => shown.isConnected && fill(container), lifetime);
}

/** @param {HTMLElement} container */
async function showRecoveryCode(container) {
  const code = (await ask("new_token", {})).token.replace(/(.{6})(?!$)/g, "$1-");
  const how =
    "Keep it safe. Whoever has it becomes you, in any browser or terminal. It stops working if you sign other devices out.";
  const file = `Your recovery code for ${location.host}: ${code}\n${how}\n`;
  const href = `data:text/plain,${encodeURIComponent(file)}`;
  const save = h("p", {}, downloadLink("Save it as a file", href, "marienbad-recovery.txt"));
  reveal(container, h("p", { class: "code long" }, code), h("p", { class: "faint" }, how), save);
}

/** @param {number} saved How many passkeys the player has. */
function passkeyControls(saved) {
  const state = h("p", { role: "status" });
  const answer = h("div", { role: "status" });
  const save = button("", async () => {
    await savePasskey();
    show(true);
  });
  /** @param {boolean} isSaved */
  const show = (isSaved) => {
    state.textContent = isSaved
      ? "You are saved with a passkey. On another device, open this page and choose “Use my passkey”."
      : "Save yourself with a passkey, and then use it on any phone or computer.";
    save.textContent = isSaved ? "Save another passkey" : "Save me with a passkey";
    save.classList.toggle("primary", !isSaved);
  };
  show(saved > 0);
  const element = h("div", {}, state, flexRow(save, passkeySignInButton(answer)), answer);
  return { element, show };
}

/** @param {number} savedPasskeys */
function devices(savedPasskeys) {
  const passkeys = hasPasskeys() ? passkeyControls(savedPasskeys) : undefined;
  const status = { role: "status" };
  const [linkCode, recoveryCode, signingOut] = [h("div", status), h("div", status), h("div", status)];
  /**
   * @param {string} text
   * @param {...HTMLElement} choices
   */
  const say = (text, ...choices) =>
    reveal(signingOut, h("div", { class: "panel" }, h("p", {}, text), flexRow(...choices)));
  const signOut = async () => {
    await ask("sign_out_others", {});
    fill(linkCode);
    fill(recoveryCode);
    passkeys?.show(false);
  };
  const signOutForGood = async () => {
    await signOut();
    const replace = () => showRecoveryCode(recoveryCode).then(() => fill(signingOut));
    say(
      "Every other device is signed out, and no earlier recovery code or passkey works.",
      button("Get a new recovery code", replace, { class: "primary" }),
    );
  };
  const askFirst = async () => {
    const profile = await ask("profile", {});
    if (profile.other_tokens || profile.passkeys)
      return say(
        "This also cancels every recovery code and passkey that you have saved. You can get new ones afterwards.",
        button("Cancel", () => fill(signingOut)),
        button("Sign out, and cancel the codes", signOutForGood),
      );
    await signOut(); // No other token exists, but this also cancels any unused link code.
    return say("No other device was signed in, and you have no recovery code.");
  };
  const idea =
    "There is no password. This browser remembers who you are, but it can forget, as Safari does after a week without a visit.";
  const aboutCodes =
    "A one-time code signs in one more browser or terminal. A recovery code lasts, and brings you back if you lose them all. " +
    "Without a passkey, the server forgets a guest who has never finished a game after a week away.";
  const getLinkCode = button("Get a code", () => showLinkCode(linkCode));
  const getRecoveryCode = button("Get a recovery code", () => showRecoveryCode(recoveryCode));
  return [
    h("h2", {}, "The same player on every device"),
    h("p", {}, idea),
    passkeys?.element,
    h("h3", {}, passkeys ? "Or with a code" : "With a code"),
    h("p", {}, aboutCodes),
    h("p", { class: "row" }, getLinkCode, getRecoveryCode),
    linkCode,
    recoveryCode,
    signInForm(),
    formerPlayers(),
    h("h2", {}, "If you have lost a device or a code"),
    h("p", {}, button("Sign other devices out", askFirst)),
    signingOut,
  ];
}

/** @type {Page} */
export async function identityPage(view) {
  const { player, blocked, passkeys = 0 } = await ask("profile", {});
  const naming = form("Your name", h("input", { value: player.name, required: true }), "Save", async (name) => {
    await rename(name);
    notify("Your name is saved.");
  });
  const deletion =
    "Your name, rating, lessons, passkeys and recovery codes are deleted, and your unfinished games are lost. Your games stay, as Anonymous.";
  showPage(
    view,
    "You",
    h("div", { class: "stack" }, naming, ownLink(player.id), alertSettings()),
    blocked.length > 0 && h("h2", {}, "Blocked"),
    ...blocked.map((each) => h("p", {}, linkName(each, blocked))),
    ...devices(passkeys),
    h("h2", {}, "Leaving"),
    h("p", {}, deletion),
    confirmButton("Delete my identity", "Really delete it, for good?", () => ask("delete_identity", {})),
  );
}

/**
 * Where a link from another device leads. It signs in only when the user says so, since anybody can send such a link.
 * @type {Page}
 */
export async function signInLinkPage(view, _signal, code = "") {
  history.replaceState({}, "", urlOf("#you")); // Keeps the code out of the history.
  const about = "This link makes this browser the same player as the device that showed it.";
  showPage(view, "Sign in on this device", h("p", {}, about), signInForm(code));
}
