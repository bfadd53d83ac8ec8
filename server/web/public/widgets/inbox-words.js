// The sentences for the items of the inbox.

import { showSpan, showTime } from "../language/formats.js";
import { isolate, sentences, t } from "../language/text.js";
import { nameAmong } from "./names.js";
import { showCause, showCode, showMissed } from "./words.js";

/** A countdown that is longer than this, in milliseconds, would only be noise. */
const longestCountdown = 10 * 60000;

/** @param {Pick<InboxItem, "due">} item */
export const isRunningOut = ({ due }) => due - performance.now() <= longestCountdown;

/** @param {InboxItem} item */
function showOwnResult({ from, seat, result, missed }) {
  const name = nameAmong(from, []);
  const won = result?.winner === seat;
  const outcome = t(result?.winner === null ? "news.aborted" : won ? "news.won" : "news.lost", { name });
  if (missed) return sentences(outcome, showMissed(missed.reason, missed.seat === seat ? undefined : name));
  const reason = result?.reason;
  return sentences(
    outcome,
    (reason === "resigned" || reason === "timeout") && showCause(reason, won ? name : undefined),
  );
}

/** @param {InboxItem} item */
function showLoss({ lost, room = "", title }) {
  if (lost === "entry") return t("inbox.lost_entry", { title: isolate(title) });
  if (lost === "room") return t("inbox.lost_room", { code: showCode(room) });
  return lost === "seat" ? t("inbox.lost_seat") : t("inbox.lost_place");
}

/** @param {InboxItem} item */
function showDeclined({ from, unanswered, text }) {
  const name = nameAmong(from, []);
  if (unanswered) return t("inbox.challenge_lapsed", { name });
  if (!text) return t("news.declined", { name });
  return t("inbox.declined_saying", { name, message: isolate(text) });
}

/**
 * What the item says, without its countdown. Empty for a kind that a later server has added.
 * @param {InboxItem} item
 * @param {boolean} [hasBegun] The item is of a game that the page has not heard of before.
 */
export function showItem(item, hasBegun = false) {
  const name = nameAmong(item.from, []);
  /** @type {Partial<Record<InboxItem["kind"], () => string>>} */
  const texts = {
    your_turn: () => t(hasBegun ? "news.began_your_turn" : "news.turn_against", { name }),
    playing: () => t(hasBegun ? "news.began" : "inbox.under_way", { name }),
    challenge: () => t("news.challenge", { name }),
    offer: () => t(item.offer === "rematch" ? "news.rematch" : "news.takeback", { name }),
    result: () => showOwnResult(item),
    declined: () => showDeclined(item),
    lapsed: () => showLoss(item),
    between_games: () => t("inbox.between_games", { name }),
    chat: () => t("inbox.chat", { count: item.unread ?? 0, name }),
    line: () => t("table.your_place", { place: item.position }),
    tournament: () => t("inbox.entered", { title: isolate(item.title) }),
    waiting: () => t(item.opponent ? "inbox.challenge_waits" : "inbox.room_waits"),
  };
  return texts[item.kind]?.() ?? "";
}

/**
 * What the player must do, and by when.
 * @param {InboxItem} item
 */
export function showCountdown({ kind, reason, due }) {
  const left = due - performance.now();
  const time = left < 3600000 ? showTime(left) : showSpan(left);
  if (kind === "tournament") return t("countdown.starts", { time });
  if (kind === "challenge" || kind === "waiting") return t("countdown.lapses", { time });
  if (kind === "between_games" && reason !== "absent") return t("countdown.rematch", { time });
  if (reason === "first_move") return t("countdown.first_move", { time });
  if (reason === "others_wait") return t("countdown.others_wait", { time });
  if (reason !== "absent") return t("countdown.left", { time });
  return left > 0 ? t("countdown.go_back", { time }) : t("countdown.go_back_now");
}
