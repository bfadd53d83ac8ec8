// The panel above a lesson's board. It asks its question first, and gives the answer on request or after a try.

import { lessonText } from "../language/from-server.js";
import { t } from "../language/text.js";
import { ask } from "../net/server.js";
import { button, fill, h } from "./dom.js";

export function lessonPanel() {
  const element = h("div");
  /** @type {Promise<Messages["lessons"]> | undefined} */
  let lessons;
  /** @type {boolean | undefined} Whether the panel shows the answer. Undefined until it has been drawn. */
  let drawn;
  let isAnswered = false;

  /** @param {RoomSnapshot} room */
  async function show(room) {
    const { state, seat } = room;
    if (!state.lesson) return;
    const lesson = (await (lessons ??= ask("lessons", {}))).lessons.find(({ id }) => id === state.lesson);
    isAnswered ||= seat !== null && (state.game > 1 || Boolean(state.result));
    if (!lesson || drawn === isAnswered) return;
    drawn = isAnswered;
    const reveal = async () => {
      isAnswered = true;
      await show(room);
      element.querySelector("div")?.focus();
    };
    const text = isAnswered
      ? [h("b", {}, t("lessons.answer")), " ", lessonText(lesson, "answer")]
      : [lessonText(lesson, "text")];
    const title = h("strong", {}, lessonText(lesson, "title"));
    const heading = h("header", {}, title, !isAnswered && button(t("lessons.show_answer"), reveal, { class: "quiet" }));
    fill(element, h("div", { class: "panel lesson", tabindex: -1 }, heading, h("div", {}, ...text)));
  }
  return { element, show };
}
