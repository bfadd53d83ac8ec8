// Shown instead of every other page while the player is banned, or new guests from their IP address are.

import { t } from "../language/text.js";
import { server } from "../net/server.js";
import { fill, h, setTitle, showPage } from "../widgets/dom.js";
import { signInForm } from "../widgets/sign-in.js";

/**
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 * @param {{why: string, banned: boolean}} refusal `banned` is false if the ban is on the IP address, not the player.
 */
export function refusedPage(view, signal, { why, banned }) {
  const title = banned ? t("refused.banned") : t("refused.barred");
  const reason = h("p", {}, why);
  // The server's sentence includes the time that is left, so it is updated after each attempt to connect.
  server.listen(signal, (event) => event.type === "refused" && fill(reason, event.why));
  const rest = banned ? [h("p", {}, t("refused.banned_about"))] : [h("p", {}, t("refused.barred_about")), signInForm()];
  const ending = h("p", { class: "faint" }, t("refused.comes_back"));
  setTitle(title);
  showPage(view, title, reason, ...rest, ending);
}
