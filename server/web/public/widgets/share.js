// The Share button, and the panel that it opens: a link, its QR code, and ways to show the game somewhere else.

import { button, fill, h } from "./dom.js";
import { publicLink, qrCode, shareable, sshInvitation } from "./invitation.js";

/** @param {string} path */
function panelFor(path) {
  const [url, embedded] = [publicLink(path), publicLink(`embed/${path}`)];
  const frame = h("iframe", { src: embedded, width: 480, height: 400, title: "Marienbad" });
  const room = /^r\/(\w+)$/.exec(path)?.[1];
  return h(
    "div",
    { class: "panel stack" },
    shareable("Link", url),
    room && sshInvitation(room),
    shareable("To show it on your own site", frame.outerHTML),
    shareable("For a streaming program, at 1280×720 or 1920×1080", embedded),
    shareable("The same with no background", `${embedded}?transparent`),
    room && shareable("Its results, for a feed reader", `${url}/feed.atom`),
    qrCode(url),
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
  const toggle = button("Share", () => setOpen(!panel.hasChildNodes()), { "aria-expanded": "false" });
  return { toggle, panel, setOpen };
}
