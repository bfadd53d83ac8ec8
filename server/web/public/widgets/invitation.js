import { phrase, t } from "../language/text.js";
import { hasChosenName, self } from "../net/server.js";
import { isLocalhost, tab, urlOf } from "../site.js";
import { button, fill, flexRow, h, ignoreTapsBriefly, notify } from "./dom.js";
import { nameField } from "./name-field.js";
import { notifyMeButton } from "./notifications.js";
import { showCode } from "./words.js";

/**
 * The URL of a page, for giving to other people. It uses the server's public URL if there is one. A link to localhost
 * would not work for a friend, so it is replaced by the server's URL on the local network.
 * @param {string} path
 */
export function publicLink(path) {
  const base = self.publicUrl || (isLocalhost && self.lanUrl);
  return base ? `${base}/${path}` : urlOf(path);
}

/**
 * A link or another line of text, with buttons to copy and send it.
 * @param {string} label
 * @param {string} url
 */
export function shareable(label, url) {
  const input = h("input", { readonly: true, value: url });
  const isLink = url.startsWith("http");
  const copy = async () => {
    input.select();
    // The clipboard API is missing over plain HTTP, and the browser may refuse it. `execCommand` is the fallback.
    let copied = true;
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      copied = document.execCommand("copy");
    }
    const what = isLink ? "link" : "text";
    notify(t(copied ? `share.${what}_copied` : `share.${what}_selected`));
  };
  const send =
    "share" in navigator && isLink && button(t("share.send"), () => navigator.share({ url }).catch(() => undefined));
  return flexRow(h("label", {}, label, input), button(t("share.copy"), copy), send);
}

/** @param {string} url */
export const qrCode = (url) =>
  h("img", {
    src: urlOf(`qr.svg?link=${encodeURIComponent(url)}`),
    alt: t("share.qr_label"),
    width: 200,
    height: 200,
    loading: "lazy",
  });

/**
 * The command that enters a room or a tournament through ssh. Nothing if the server has no ssh gateway.
 * @param {string} code
 */
export function sshInvitation(code) {
  if (!self.sshUrl) return undefined;
  // The ssh:// form is needed only to give a port.
  const destination = self.sshUrl.replace(/^ssh:\/\/(?=[^:]+$)/, "");
  const command = h("code", {}, `ssh -t ${destination} join ${showCode(code)}`);
  return h("p", {}, ...phrase("share.ssh", { command }));
}

/**
 * Asks a host who is still "Guest" for a name. A tab asks only until the host has answered or skipped once.
 * @param {() => void} onward
 */
function nameQuestion(onward) {
  const name = nameField();
  name.show(true);
  const done = () => {
    tab.set("asked_name", "yes");
    onward();
  };
  const proceed = button(t("invite.continue"), () => name.save().then(done), { class: "primary" });
  name.input.addEventListener("keydown", ({ key }) => key === "Enter" && proceed.click());
  const question = h("p", {}, t("invite.name_question"));
  return [question, flexRow(name.element, proceed, button(t("invite.skip"), done))];
}

/** @param {string} room */
export function invitation(room) {
  const url = publicLink(`r/${room}`);
  const panel = h("div", { class: "panel" });
  const showLink = () =>
    fill(
      panel,
      h("p", { class: "code" }, showCode(room)),
      shareable(t("invite.send_link"), url),
      sshInvitation(room),
      h("details", {}, h("summary", {}, t("invite.qr")), qrCode(url)),
      notifyMeButton(),
    );
  if (hasChosenName() || tab.get("asked_name")) return showLink();
  const onward = () => {
    ignoreTapsBriefly(showLink());
    panel.querySelector("button")?.focus();
  };
  return fill(panel, ...nameQuestion(onward));
}
