// What stands in place of every page while the operator does not let this browser in.

import { server } from "../net/server.js";
import { fill, h, setTitle, showPage } from "../widgets/dom.js";
import { signInForm } from "../widgets/sign-in.js";

/**
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 * @param {{why: string, banned: boolean}} refusal If the player is not banned, new guests from their address are barred.
 */
export function refusedPage(view, signal, { why, banned }) {
  const title = banned ? "You are banned" : "New guests cannot come in from here";
  const reason = h("p", {}, why);
  // The time that is left is in the sentence.
  server.listen(signal, (event) => event.type === "refused" && fill(reason, event.why));
  const rest = banned
    ? [h("p", {}, "You cannot play, watch or chat meanwhile. Any game that you had under way has ended.")]
    : [h("p", {}, "If you have played here on another device, sign in with a code from it."), signInForm()];
  const ending = h("p", { class: "faint" }, "This page comes back by itself as soon as you are allowed in.");
  setTitle(title);
  showPage(view, title, reason, ...rest, ending);
}
