// Codes and links, as people paste them.

/** @param {string} text */
const toPlainText = (text) =>
  text
    .slice(0, 2000)
    .replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`a=${bytes}`).get("a") ?? "")
    .replace(/[\p{Pd}\u2212]/gu, "-")
    .replace(/\p{Cf}/gu, "");

/**
 * Our codes have no O, I or L, so those are taken for the digits that they look like.
 * @param {string} text
 */
const canonical = (text) => text.toUpperCase().replace(/[-\s]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");

/** @param {string} text */
function asCode(text) {
  const code = canonical(text);
  return /^[0-9A-HJKMNP-TV-Z]{8}$/.test(code) ? code : null;
}

/**
 * The page that a code or a link means, such as `r/K7QM2XPD`, whatever is round it. Null unless there is just one.
 * @param {string} pasted
 */
export function findRoom(pasted) {
  const text = toPlainText(pasted);
  const player = /(?:^|\/)p\/p([0-9a-z]{12})(?![0-9a-z])/i.exec(text);
  if (player) return `p/p${player[1]?.toUpperCase()}`;
  const links = [...text.matchAll(/(?:^|\/)([rgt])\/(\w{4}[- ]?\w{4})(?![a-z\d])(?:\/(\d+))?/gi)].map(
    ([, kind, code = "", game]) =>
      asCode(code) &&
      (kind?.toLowerCase() === "g" ? `g/${asCode(code)}/${game ?? 1}` : `${kind?.toLowerCase()}/${asCode(code)}`),
  );
  const whole = asCode(text.replace(/[?#].*/s, "").replace(/^\W*(?:\S+\/(?=\w))?|\W+$/g, ""));
  // Among other words, eight letters are a code only if they are written as we write one, or have a digit.
  const among = text.match(/\b(?:[0-9A-Z]{4}[- ]?[0-9A-Z]{4}|(?=\S*\d)[0-9a-z]{4}-?[0-9a-z]{4})\b/g) ?? [];
  const codes = (whole ? [whole] : among.map(asCode)).map((code) => code && `r/${code}`);
  const found = new Set((links.some(Boolean) ? links : codes).filter(Boolean));
  return found.size === 1 ? ([...found][0] ?? null) : null;
}

export const [recoveryCodeLength, linkCodeLength] = [36, 10];

/**
 * What in the text could be a recovery code or a code from another device, spelt as the server spells it. A word beside
 * a code can look like a part of it, so there may be several, the likeliest first. There are at most five.
 * @param {string} pasted
 */
export function findSignInCodes(pasted) {
  /** @type {string[]} */
  const words =
    toPlainText(pasted)
      .normalize("NFKC")
      .match(/[0-9a-z]+/gi) ?? [];
  /** @type {[groups: number, size: number][]} */
  const shapes = [
    [6, 6],
    [1, recoveryCodeLength],
    [2, 5],
    [1, linkCodeLength],
  ];
  const runs = shapes.flatMap(([groups, size]) =>
    words
      .map((_, first) => words.slice(first, first + groups))
      .filter((run) => run.length === groups && run.every((word) => word.length === size))
      .map((run) => run.join("")),
  );
  // Alone, a code may be grouped in any way.
  if ([recoveryCodeLength, linkCodeLength].includes(words.join("").length)) runs.push(words.join(""));
  // Words have no digits, and codes nearly always have some.
  const digitsIn = (/** @type {string} */ run) => run.replace(/\D/g, "").length;
  runs.sort((one, another) => digitsIn(another) - digitsIn(one));
  // Codes have no U, and a V on paper can look like one.
  return [...new Set(runs.map((run) => canonical(run).replace(/U/g, "V")))].slice(0, 5);
}
