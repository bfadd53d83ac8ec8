// A finished game, step by step. The analysis stays hidden until it is asked for. With `#N` in the URL it opens
// at move N, with the analysis.

import { t } from "../language/text.js";
import { isElsewhere } from "../net/elsewhere.js";
import { ask } from "../net/server.js";
import { rowsAfter } from "../room-logic.js";
import { Board } from "../widgets/board.js";
import { button, downloadLink, fill, h, link, setPressed } from "../widgets/dom.js";
import { publicLink, shareable } from "../widgets/invitation.js";
import { nameOf, versus } from "../widgets/names.js";
import { shareControls } from "../widgets/share.js";
import { explainMistake } from "../widgets/why.js";
import { showMove, showResult, showRules } from "../widgets/words.js";

/**
 * Who stands to win after a move and, if it was a mistake, why.
 * @param {Pick<Analysis, "players" | "rules">} game
 * @param {Analysis["moves"][number]} move
 */
const judgement = ({ players, rules }, { favoured, better, why }) => [
  better && why && explainMistake(rules, { better, why }),
  h("small", {}, t("analysis.favoured", { name: nameOf(players, favoured) })),
];

/** @type {Page} */
export async function replayPage(view, signal, code = "", number, firstMove) {
  const { room, game, rules, players, result, moves, match } = await ask("analysis", {
    room: code,
    game: Number(number) || 0,
  });
  const board = new Board(rules);
  const status = h("p", { class: "status", role: "status" });
  const list = h("ol", { class: "moves" });
  let ply = 0;
  let analysed = Boolean(firstMove);

  /** @param {number} wanted */
  const show = (wanted) => {
    ply = Math.max(0, Math.min(wanted, moves.length));
    const last = moves[ply - 1] ?? null;
    board.show(rowsAfter(rules, moves.slice(0, ply)), last, false);
    const [title, detail] =
      ply === moves.length
        ? showResult(players, result, rules, null)
        : last
          ? [showMove(players, last)]
          : [t("replay.the_start"), showRules(rules)];
    const notes = (/** @type {typeof last} */ move) => (analysed && move ? judgement({ players, rules }, move) : []);
    fill(status, h("strong", {}, title), " ", h("span", {}, detail, ...notes(last)));
    const [opening] = moves;
    if (analysed && opening && !moves.some(({ better }) => better))
      status.append(h("span", {}, t("analysis.no_mistake", { name: nameOf(players, opening.favoured) })));
    const items = moves.map((move, index) => {
      const jump = button(showMove(players, move), () => show(index + 1));
      return h("li", { "aria-current": index === ply - 1 && "step" }, jump, ...notes(move));
    });
    const hadFocus = list.contains(document.activeElement);
    fill(list, ...items);
    if (hadFocus) items[ply - 1]?.querySelector("button")?.focus();
  };
  const analyse = button(t("replay.analyse"), () => {
    analysed = !analysed;
    setPressed(analyse, analysed);
    show(ply);
  });
  setPressed(analyse, analysed);
  const steps = [
    button(t("step.start"), () => show(0)),
    button(t("step.back"), () => show(ply - 1)),
    button(t("step.next"), () => show(ply + 1), { class: "primary" }),
    button(t("step.end"), () => show(moves.length)),
  ];
  const download = downloadLink(t("replay.export"), `api/games/${room}/${game}`, `${room}-${game}.json`);
  const back = isElsewhere(room) && link(t("replay.to_room"), `r/${room}`);
  const otherGame = match && link(t("replay.other_game"), `g/${room}/${game === 1 ? 2 : 1}`);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !(event.target instanceof HTMLInputElement)) show(ply + step);
  };
  addEventListener("keydown", onKey, { signal });
  // The status text changes height from move to move. The step buttons are above it, so that they do not move.
  const stepping = h("div", { class: "row controls stepping" }, ...steps);
  const sharing = shareControls(`g/${room}/${game}`);
  const others = h("div", { class: "row controls" }, analyse, sharing.toggle, otherGame, download, back);
  const middle = h("div", {}, h("h1", {}, ...versus(players)), board.element, stepping, status, others, sharing.panel);
  const share = shareable(t("replay.link"), publicLink(`g/${room}/${game}`));
  const side = h("aside", {}, h("h2", {}, t("room.moves")), list, share);
  fill(view, h("div", { class: "split" }, middle, side));
  show(Number(firstMove ?? 0));
}
