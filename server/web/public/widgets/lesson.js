// The panel above a lesson's board. It asks its question first, and gives the answer on request or after a try.

import { ask } from "../net/server.js";
import { button, fill, h } from "./dom.js";

export function lessonPanel() {
  const element = h("div");
  /** @type {Promise<Messages["lessons"]> | undefined} */
  let lessons;
  let drawn = "";
  let isAnswered = false;

  /** @param {RoomSnapshot} room */
  async function show(room) {
    const { state, seat } = room;
    if (!state.lesson) return;
    const lesson = (await (lessons ??= ask("lessons", {}))).lessons.find(({ id }) => id === state.lesson);
    isAnswered ||= seat !== null && (state.game > 1 || Boolean(state.result));
    const isPassed = state.result?.winner === 0;
    if (!lesson || drawn === `${isAnswered} ${isPassed}`) return;
    drawn = `${isAnswered} ${isPassed}`;
    const reveal = async () => {
      isAnswered = true;
      await show(room);
      element.querySelector("div")?.focus();
    };
    const text = isAnswered ? [h("b", {}, "The answer: "), lesson.answer] : [lesson.text];
    const title = h("strong", {}, isPassed ? `${lesson.title}: passed` : lesson.title);
    const heading = h("header", {}, title, !isAnswered && button("Show the answer", reveal, { class: "quiet" }));
    fill(element, h("div", { class: "panel lesson", tabindex: 0 }, heading, h("div", {}, ...text)));
  }
  return { element, show };
}
