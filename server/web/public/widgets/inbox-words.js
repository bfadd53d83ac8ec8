// The sentences for the items of the inbox.

import { nameAmong, plural, showCode, showMissed, showSpan, showTime } from "./words.js";

/** @param {InboxItem} item */
function showOwnResult({ from, seat, result, missed }) {
  const other = nameAmong(from, []);
  const won = result?.winner === seat;
  const outcome =
    result?.winner === null
      ? `Your game against ${other} was aborted.`
      : `You ${won ? "won" : "lost"} against ${other}.`;
  if (missed) return `${outcome} ${showMissed(missed.reason, missed.seat === seat ? "You" : other)}`;
  const why = { resigned: "resigned", timeout: "ran out of time" }[String(result?.reason)];
  return why ? `${outcome} ${won ? other : "You"} ${why}.` : outcome;
}

/** @param {InboxItem} item */
function showLoss({ lost, room = "", title }) {
  if (lost === "entry") return `The organiser has removed you from \u2068${title}\u2069.`;
  if (lost === "room") return `Your room ${showCode(room)} has closed, because nobody came in time.`;
  return `You were away for too long, and lost your ${lost === "seat" ? "seat" : "place in line"}.`;
}

/**
 * What the item says, without its countdown. Empty for a kind that a later server has added.
 * @param {InboxItem} item
 * @param {boolean} [hasBegun] The item is of a game that the page has not heard of before.
 */
export function showItem(item, hasBegun = false) {
  const other = nameAmong(item.from, []);
  const begun = hasBegun && `Your game against ${other} has begun.`;
  /** @type {Partial<Record<InboxItem["kind"], () => string>>} */
  const sentences = {
    your_turn: () => (begun ? `${begun} It is your move.` : `It is your move against ${other}.`),
    playing: () => begun || `Your game against ${other} is under way.`,
    challenge: () => `${other} challenges you.`,
    offer: () => `${other} ${item.offer === "rematch" ? "offers a rematch" : "asks for a take-back"}.`,
    result: () => showOwnResult(item),
    declined: () =>
      item.unanswered
        ? `Your challenge to ${other} has lapsed.`
        : `${other} has declined your challenge${item.text ? `: “\u2068${item.text}\u2069”` : "."}`,
    lapsed: () => showLoss(item),
    between_games: () => `You are between two games against ${other}.`,
    chat: () => `${plural(item.unread ?? 0, "new message", "new messages")} from ${other}.`,
    line: () => `You are number ${item.position} in line.`,
    tournament: () => `You have entered \u2068${item.title}\u2069.`,
    waiting: () => (item.opponent ? "Your challenge waits for an answer." : "Your room waits for an opponent."),
  };
  return sentences[item.kind]?.() ?? "";
}

/** @param {InboxItem} item */
export function showTimeLeft({ due }) {
  const left = due - performance.now();
  return left < 3600000 ? showTime(left) : showSpan(left);
}

/**
 * What the player must do, and by when.
 * @param {InboxItem} item
 */
export function showCountdown(item) {
  const left = showTimeLeft(item);
  if (item.kind === "tournament") return `It starts in ${left}.`;
  if (item.kind === "challenge" || item.kind === "waiting") return `It lapses in ${left}.`;
  if (item.kind === "between_games" && item.reason !== "absent")
    return `Ask for a rematch within ${left}, or the seat is freed.`;
  if (item.reason === "first_move") return `Make the first move within ${left}.`;
  if (item.reason === "others_wait") return `Others are waiting, so move within ${left}.`;
  if (item.reason !== "absent") return `You have ${left} left.`;
  return `Go back ${item.due > performance.now() ? `within ${left}` : "now"}, or you can lose it.`;
}
