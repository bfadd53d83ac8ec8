import { self } from "../net/server.js";
import { button, flexRow, h, notify } from "./dom.js";
import { isLocalhost, urlOf } from "../site.js";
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
    const what = isLink ? "The link" : "The text";
    notify(copied ? `${what} is copied.` : `${what} is selected. Copy it from there.`);
  };
  const send = "share" in navigator && isLink && button("Send…", () => navigator.share({ url }).catch(() => undefined));
  return flexRow(h("label", {}, label, input), button("Copy", copy), send);
}

/** @param {string} url */
export const qrCode = (url) =>
  h("img", {
    src: urlOf(`qr.svg?link=${encodeURIComponent(url)}`),
    alt: "The link as a QR code",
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
  return h("p", {}, "Or, in a terminal: ", h("code", {}, `ssh -t ${destination} join ${showCode(code)}`));
}

/** @param {string} room */
export function invitation(room) {
  const url = publicLink(`r/${room}`);
  return h(
    "div",
    { class: "panel" },
    h("p", { class: "code" }, showCode(room)),
    shareable("Send this link to a friend", url),
    sshInvitation(room),
    h("details", {}, h("summary", {}, "QR code"), qrCode(url)),
    notifyMeButton(),
  );
}
