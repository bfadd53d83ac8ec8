// The buttons of a table's host, at the top of its page.

import { ask } from "../net/server.js";
import { go } from "../site.js";
import { button, fill, h, setText } from "./dom.js";

/** @param {string} room */
export function hostControls(room) {
  /** @type {State | undefined} */
  let state;
  /** The consequence that the host has been asked to confirm, or "" while no question is shown. */
  let warned = "";
  const question = h("div", { role: "alert" });
  const chatSwitch = button("", () => ask("allow_chat", { room, on: Boolean(state?.chat_off) }));
  const close = button("Close the table", askFirst);
  const buttons = h("div", { class: "row compact toolbar" }, chatSwitch, close);

  const consequence = () =>
    state?.status === "playing"
      ? "A game is under way. Closing the table now aborts that game, and sends everybody away."
      : "Closing the table sends everybody away, and its link stops working.";

  function dismiss() {
    warned = "";
    fill(question);
    close.focus();
  }

  function askFirst() {
    warned = consequence();
    // If a game has begun since the question was asked, the question is asked again.
    const confirm = () => (warned === consequence() ? ask("close", { room }).then(() => go("./")) : askFirst());
    const verb = state?.status === "playing" ? "Abort the game and close" : "Close it for good";
    const choices = h(
      "div",
      { class: "row" },
      button("Keep it open", dismiss, { class: "primary" }),
      button(verb, confirm),
    );
    fill(question, h("div", { class: "panel" }, h("p", {}, warned), choices));
  }

  /** @param {State} latest */
  function show(latest) {
    state = latest;
    setText(chatSwitch, state.chat_off ? "Turn chat on" : "Turn chat off");
  }

  return { buttons, question, show };
}
