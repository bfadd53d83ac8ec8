import { lessonText } from "../language/from-server.js";
import { joinDetails, t } from "../language/text.js";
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
  const start = button(t("lessons.try"), () => openRoom(signal, "learn", { lesson: id }), { class: "primary" });
  showPage(
    view,
    lessonText(lesson, "title"),
    h("p", { class: "faint" }, t("lessons.board", { rows: lesson.rows.join("-") })),
    h("p", {}, lessonText(lesson, "answer")),
    h("p", { class: "row" }, start, link(t("lessons.all"), "#learn")),
  );
}

/** @type {Page} */
export async function lessonsPage(view, signal) {
  const { lessons } = await ask("lessons", {});
  const next = lessons.find((lesson) => !lesson.done);
  const entries = lessons.map((lesson, index) => {
    const start = () => openRoom(signal, "learn", { lesson: lesson.id });
    const title = lessonText(lesson, "title");
    const action = button(t(lesson.done ? "lessons.again" : "lessons.start"), start, {
      class: lesson === next && "primary",
      "aria-label": t(lesson.done ? "lessons.again_label" : "lessons.start_label", { title }),
    });
    const note = lesson.done ? t("lessons.passed") : lesson.optional && t("lessons.optional");
    return entry(
      [`${index + 1}. ${title}`],
      joinDetails(t("lessons.board", { rows: lesson.rows.join("-") }), note),
      action,
    );
  });
  const about = t("lessons.about");
  showPage(view, t("lessons.title"), h("p", {}, about), h("ol", { class: "entries" }, ...entries));
}
