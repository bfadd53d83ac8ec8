// Pages that say why there is nothing to show, and offer the next step.

import { findRoom } from "../codes.js";
import { t } from "../language/text.js";
import { Refusal } from "../net/connection.js";
import { go } from "../site.js";
import { form, h, link, setTitle, showPage } from "../widgets/dom.js";
import { showCode } from "../widgets/words.js";

/** @param {string} [value] */
export function codeForm(value = "") {
  const input = h("input", {
    value,
    placeholder: "K7QM-2XPD",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  return form(t("code.label"), input, t("action.open"), (typed) => {
    const path = findRoom(typed);
    if (!path) throw new Error(t("code.not_found"));
    go(path);
  });
}

/**
 * @param {HTMLElement} view
 * @param {string} title
 * @param {string} text
 * @param {string} [code] A mistyped code, which is shown in a form for the user to correct.
 */
export function deadEnd(view, title, text, code) {
  if (view.isConnected) setTitle(title);
  const onward = h("p", { class: "row" }, link(t("page.start_game"), "./", "button primary"));
  showPage(view, title, h("p", {}, text), code !== undefined && codeForm(code), onward);
}

/** @type {Page} */
export async function lostPage(view, _signal, path = "") {
  const meant = findRoom(path);
  if (meant) return go(meant, true);
  const advice = t("code.bad_link");
  deadEnd(view, t("code.no_room"), advice, path.replace(/^[rg](\/|$)|[/#].*/gi, ""));
}

/**
 * Waits for a tournament's first answer, and returns whether the tournament exists. If it does not, says so.
 * @param {HTMLElement} view
 * @param {string} tournament
 * @param {Promise<unknown>} answer
 */
export async function findsTournament(view, tournament, answer) {
  try {
    await answer;
    return true;
  } catch (why) {
    if (!(why instanceof Refusal && why.code === "no_such_tournament")) throw why;
    deadEnd(view, t("code.no_tournament"), t("code.no_tournament_why"), showCode(tournament));
    return false;
  }
}
