// The Share button, and the panel that it opens: a link, its QR code, and ways to show the game somewhere else.

import { t } from "../language/text.js";
import { button, fill, h } from "./dom.js";
import { publicLink, qrCode, shareable, sshInvitation } from "./invitation.js";

/** @param {string} path */
function panelFor(path) {
  const [url, embedded] = [publicLink(path), publicLink(`embed/${path}`)];
  const frame = h("iframe", { src: embedded, width: 480, height: 400, title: "Marienbad" });
  frame.style.maxWidth = "100%";
  const room = /^r\/(\w+)$/.exec(path)?.[1];
  return h(
    "div",
    { class: "panel stack" },
    shareable(t("share.link"), url),
    h("details", {}, h("summary", {}, t("invite.qr")), qrCode(url)),
    room && sshInvitation(room),
    shareable(t("share.embed"), frame.outerHTML),
    shareable(t("share.stream"), embedded),
    shareable(t("share.transparent"), `${embedded}?transparent`),
    room && shareable(t("share.feed"), `${url}/feed.atom`),
  );
}

/** @param {string} path The page to share: a room, a finished game or the TV. */
export function shareControls(path) {
  const panel = h("div");
  /** @param {boolean} open */
  const setOpen = (open) => {
    fill(panel, open && panelFor(path));
    toggle.setAttribute("aria-expanded", String(open));
  };
  const toggle = button(t("share.title"), () => setOpen(!panel.hasChildNodes()), { "aria-expanded": "false" });
  return { toggle, panel, setOpen };
}
