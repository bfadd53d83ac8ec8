// The "You" page: the player's name, their other devices and recovery codes, and deleting their identity.

import { chooseLanguage, languages } from "../language/choice.js";
import { showUnits } from "../language/formats.js";
import { localName } from "../language/from-server.js";
import { t } from "../language/text.js";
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
import { linkName } from "../widgets/names.js";
import { menu } from "../widgets/options.js";
import { formerPlayers, passkeySignInButton, signInForm } from "../widgets/sign-in.js";
import { ownLink } from "./player.js";

/** @param {HTMLElement} container */
async function showLinkCode(container) {
  const { code, expires_in_ms: lifetime } = await ask("link", {});
  const how = t("you.link_code_about", { time: showUnits(lifetime / 60000, "minute", "long"), code });
  const shown = h("p", { class: "code" }, code);
  const url = publicLink(`#link=${code}`);
  reveal(
    container,
    h(
      "div",
      { class: "panel" },
      shown,
      qrCode(url),
      shareable(t("you.open_link"), url),
      h("p", { class: "faint" }, how),
    ),
  );
  setTimeout(() => shown.isConnected && fill(container), lifetime);
}

/** @param {HTMLElement} container */
async function showRecoveryCode(container) {
  const code = (await ask("new_token", {})).token.replace(/(.{6})(?!$)/g, "$1-");
  const how = t("you.recovery_about");
  const file = `${t("you.recovery_file", { site: location.host, code })}\n${how}\n`;
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(file)}`;
  const save = h("p", {}, downloadLink(t("you.save_file"), href, "marienbad-recovery.txt"));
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
    state.textContent = isSaved ? t("passkey.saved") : t("passkey.about");
    save.textContent = isSaved ? t("passkey.save_another") : t("passkey.save");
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
    say(t("you.signed_others_out"), button(t("you.new_recovery_code"), replace, { class: "primary" }));
  };
  const askFirst = async () => {
    const profile = await ask("profile", {});
    if (profile.other_tokens || profile.passkeys)
      return say(
        t("you.sign_out_warning"),
        button(t("action.cancel"), () => fill(signingOut)),
        button(t("you.sign_out_confirm"), signOutForGood),
      );
    await signOut(); // No other token exists, but this also cancels any unused link code.
    return say(t("you.no_other_device"));
  };
  const idea = t("you.no_password");
  const aboutCodes = t("you.about_codes");
  const getLinkCode = button(t("you.get_code"), () => showLinkCode(linkCode));
  const getRecoveryCode = button(t("you.get_recovery_code"), () => showRecoveryCode(recoveryCode));
  return [
    h("h2", {}, t("you.devices")),
    h("p", {}, idea),
    passkeys?.element,
    h("h3", {}, passkeys ? t("you.or_with_code") : t("you.with_code")),
    h("p", {}, aboutCodes),
    h("p", { class: "row" }, getLinkCode, getRecoveryCode),
    linkCode,
    recoveryCode,
    signInForm(),
    formerPlayers(),
    h("h2", {}, t("you.lost_device")),
    h("p", {}, button(t("you.sign_others_out"), askFirst)),
    signingOut,
  ];
}

/** Each language is named in itself, so that it can be found from any other. */
function languageMenu() {
  /** @type {[string, string][]} */
  const choices = languages.map((code) => [code, new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code]);
  const { select, element } = menu(t("language.label"), choices, document.documentElement.lang);
  for (const option of select.options) option.lang = option.value;
  select.addEventListener("change", () => chooseLanguage(select.value));
  return h("div", {}, element, h("small", { class: "faint" }, t("language.provenance")));
}

/** @type {Page} */
export async function identityPage(view) {
  const { player, blocked, passkeys = 0 } = await ask("profile", {});
  const naming = form(
    t("name.yours"),
    h("input", { value: localName(player), required: true }),
    t("action.save"),
    async (name) => {
      await rename(name);
      notify(t("name.saved"));
    },
  );
  const deletion = t("you.deletion");
  showPage(
    view,
    t("nav.you"),
    h("div", { class: "stack" }, languageMenu(), naming, ownLink(player.id), alertSettings()),
    blocked.length > 0 && h("h2", {}, t("you.blocked")),
    ...blocked.map((each) => h("p", {}, linkName(each, blocked))),
    ...devices(passkeys),
    h("h2", {}, t("you.leaving")),
    h("p", {}, deletion),
    confirmButton(t("you.delete"), t("you.really_delete"), () => ask("delete_identity", {})),
  );
}

/**
 * Where a link from another device leads. It signs in only when the user says so, since anybody can send such a link.
 * @type {Page}
 */
export async function signInLinkPage(view, _signal, code = "") {
  history.replaceState({}, "", urlOf("#you")); // Keeps the code out of the history.
  const about = t("sign_in.link_about");
  showPage(view, t("sign_in.link_title"), h("p", {}, about), signInForm(code));
}
