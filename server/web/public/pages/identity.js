// The "You" page: the player's name, their other devices and recovery codes, and deleting their identity.

import { ask, rename } from "../net/server.js";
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
import { formerPlayers, signInForm } from "../widgets/sign-in.js";
import { linkName } from "../widgets/words.js";
import { ownLink } from "./player.js";

/** @param {HTMLElement} container */
async function showLinkCode(container) {
  const { code, expires_in_ms: lifetime } = await ask("link", {});
  const how = `It works once, for ${lifetime / 60000} minutes. Whoever has it becomes you. In a terminal: marienbad link ${code}`;
  const shown = h("p", { class: "code" }, code);
  reveal(container, shown, h("p", { class: "faint" }, how));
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

function devices() {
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
  };
  const signOutForGood = async () => {
    await signOut();
    const replace = () => showRecoveryCode(recoveryCode).then(() => fill(signingOut));
    say(
      "Every other device is signed out, and no earlier recovery code works.",
      button("Get a new recovery code", replace, { class: "primary" }),
    );
  };
  const askFirst = async () => {
    if ((await ask("profile", {})).other_tokens)
      return say(
        "This also cancels every recovery code that you have saved. You can get a new one afterwards.",
        button("Cancel", () => fill(signingOut)),
        button("Sign out, and cancel the codes", signOutForGood),
      );
    await signOut(); // No other token exists, but this also cancels any unused link code.
    return say("No other device was signed in, and you have no recovery code.");
  };
  const keeping =
    "Only this browser remembers you, and it can forget: Safari does after a week or more without a visit. A recovery code brings you back. " +
    "The server forgets a guest who has never finished a game, after a week away.";
  const getLinkCode = button("Get a code", () => showLinkCode(linkCode));
  const getRecoveryCode = button("Get a recovery code", () => showRecoveryCode(recoveryCode));
  return [
    h("h2", {}, "Play on another device"),
    h("p", {}, "There are no passwords. A one-time code makes another browser or terminal the same player."),
    h("p", {}, getLinkCode),
    linkCode,
    h("h2", {}, "In case this browser forgets you"),
    h("p", {}, keeping),
    h("p", {}, getRecoveryCode),
    recoveryCode,
    h("h2", {}, "Use a code here"),
    signInForm(),
    formerPlayers(),
    h("h2", {}, "If you have lost a device or a code"),
    h("p", {}, button("Sign other devices out", askFirst)),
    signingOut,
  ];
}

/** @type {Page} */
export async function identityPage(view) {
  const { player, blocked } = await ask("profile", {});
  const naming = form("Your name", h("input", { value: player.name, required: true }), "Save", async (name) => {
    await rename(name);
    notify("Your name is saved.");
  });
  const deletion =
    "Your name, rating, lessons and recovery codes are deleted, and your unfinished games are lost. Your games stay, as Anonymous.";
  showPage(
    view,
    "You",
    h("div", { class: "stack" }, naming, ownLink(player.id), alertSettings()),
    blocked.length > 0 && h("h2", {}, "Blocked"),
    ...blocked.map((each) => h("p", {}, linkName(each, blocked))),
    ...devices(),
    h("h2", {}, "Leaving"),
    h("p", {}, deletion),
    confirmButton("Delete my identity", "Really delete it, for good?", () => ask("delete_identity", {})),
  );
}
