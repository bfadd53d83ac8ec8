import { openRoom } from "../net/elsewhere.js";
import { ask } from "../net/server.js";
import { button, entry, h, link, showPage } from "../widgets/dom.js";

/**
 * One lesson with its answer, for someone who has followed the link from a mistake and so has asked for it.
 * @type {Page}
 */
export async function lessonPage(view, signal, id = "") {
  const lesson = (await ask("lessons", {})).lessons.find((each) => each.id === id);
  if (!lesson) return lessonsPage(view, signal);
  const start = button("Try it", () => openRoom(signal, "learn", { lesson: id }), { class: "primary" });
  showPage(
    view,
    lesson.title,
    h("p", {}, `From ${lesson.rows.join("-")}: ${lesson.answer}`),
    h("p", { class: "row" }, start, link("All lessons", "#learn")),
  );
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
  const warning =
    "Each lesson sets you a position. Pass it by beating the perfect bot. You see the answer if you ask for it, or once you have tried. Lessons do not count in your record.";
  showPage(view, "The ladder", h("p", {}, warning), h("ol", { class: "entries" }, ...entries));
}
