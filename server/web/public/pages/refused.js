// Shown instead of every other page while the player is banned, or new guests from their IP address are.

import { server } from "../net/server.js";
import { fill, h, setTitle, showPage } from "../widgets/dom.js";
import { signInForm } from "../widgets/sign-in.js";

/**
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 * @param {{why: string, banned: boolean}} refusal `banned` is false if the ban is on the IP address, not the player.
 */
export function refusedPage(view, signal, { why, banned }) {
  const title = banned ? "You are banned" : "New guests cannot come in from here";
  const reason = h("p", {}, why);
  // The server's sentence includes the time that is left, so it is updated after each attempt to connect.
  server.listen(signal, (event) => event.type === "refused" && fill(reason, event.why));
  const rest = banned
    ? [h("p", {}, "You cannot play or chat meanwhile. Any game that you had under way has ended.")]
    : [h("p", {}, "If you have played here on another device, sign in with a code from it."), signInForm()];
  const ending = h("p", { class: "faint" }, "This page comes back by itself as soon as you are allowed in.");
  setTitle(title);
  showPage(view, title, reason, ...rest, ending);
}
