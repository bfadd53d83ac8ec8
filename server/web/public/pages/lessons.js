import { openRoom } from "../net/elsewhere.js";
import { ask } from "../net/server.js";
import { button, entry, h, link, showPage } from "../widgets/dom.js";

/**
 * The panel with a lesson's text, which is shown above the lesson's board.
 * @param {string} id
 */
export async function lessonText(id) {
  const lesson = (await ask("lessons", {})).lessons.find((each) => each.id === id);
  return (
    lesson && h("div", { class: "panel lesson", tabindex: 0 }, h("strong", {}, lesson.title), h("div", {}, lesson.text))
  );
}

/**
 * One lesson's text, for someone who has followed the link from a mistake.
 * @type {Page}
 */
export async function lessonPage(view, signal, id = "") {
  const lesson = (await ask("lessons", {})).lessons.find((each) => each.id === id);
  if (!lesson) return lessonsPage(view, signal);
  const start = button("Try it", () => openRoom(signal, "learn", { lesson: id }), { class: "primary" });
  showPage(view, lesson.title, h("p", {}, lesson.text), h("p", { class: "row" }, start, link("All lessons", "#learn")));
}

/** @type {Page} */
export async function lessonsPage(view, signal) {
  const { lessons } = await ask("lessons", {});
  const next = lessons.find((lesson) => !lesson.done);
  const entries = lessons.map((lesson, index) => {
    const start = () => openRoom(signal, "learn", { lesson: lesson.id });
    const verb = lesson.done ? "Again" : "Start";
    const action = button(verb, start, {
      class: lesson === next && "primary",
      "aria-label": `${verb}: ${lesson.title}`,
    });
    const note = lesson.done ? " · passed" : lesson.optional ? " · optional" : "";
    return entry([`${index + 1}. ${lesson.title}`], `From ${lesson.rows.join("-")}${note}`, action);
  });
  const warning = "These lessons give the strategy away, a rung at a time. Pass each by beating the perfect bot.";
  showPage(view, "The ladder", h("p", {}, warning), h("ol", { class: "entries" }, ...entries));
}
