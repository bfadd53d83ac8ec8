// The buttons of a table's host, at the top of its page.

import { t } from "../language/text.js";
import { ask } from "../net/server.js";
import { go } from "../site.js";
import { button, fill, h, notify, setText } from "./dom.js";

/** @param {string} room */
export async function closeRoom(room) {
  await ask("close", { room });
  go("./");
  notify(t("closed.title"));
}

/** @param {string} room */
export function hostControls(room) {
  /** @type {State | undefined} */
  let state;
  /** The consequence that the host has been asked to confirm, or "" while no question is shown. */
  let warned = "";
  const question = h("div", { role: "alert" });
  const chatSwitch = button("", async () => {
    const on = Boolean(state?.chat_off);
    await ask("allow_chat", { room, on });
    notify(t(on ? "host.chat_is_on" : "host.chat_is_off"));
  });
  const close = button(t("host.close"), askFirst);
  const buttons = h("div", { class: "row compact toolbar" }, chatSwitch, close);

  const consequence = () => (state?.status === "playing" ? t("host.close_in_game") : t("host.close_warning"));

  function dismiss() {
    warned = "";
    fill(question);
    close.focus();
  }

  function askFirst() {
    warned = consequence();
    // If a game has begun since the question was asked, the question is asked again.
    const confirm = () => (warned === consequence() ? closeRoom(room) : askFirst());
    const verb = state?.status === "playing" ? t("host.abort_and_close") : t("host.close_for_good");
    const choices = h(
      "div",
      { class: "row" },
      button(t("host.keep_open"), dismiss, { class: "primary" }),
      button(verb, confirm),
    );
    fill(question, h("div", { class: "panel" }, h("p", {}, warned), choices));
  }

  /** @param {State} latest */
  function show(latest) {
    state = latest;
    setText(chatSwitch, state.chat_off ? t("host.chat_on") : t("host.chat_off"));
  }

  return { buttons, question, show };
}
