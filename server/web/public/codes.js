// Finds room codes, links and sign-in codes in pasted text, which may have other words or punctuation around them.

/**
 * Undoes what chat apps and editors do to a code: percent-encoding, typographic dashes and invisible characters. A
 * Japanese keyboard also types wide letters, and its own dash.
 * @param {string} text
 */
const toPlainText = (text) =>
  text
    .slice(0, 2000)
    .replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`a=${bytes}`).get("a") ?? "")
    .normalize("NFKC")
    .replace(/[\p{Pd}\u2212\u30fc]/gu, "-")
    .replace(/\p{Cf}/gu, "");

/**
 * Spells a code as the server does. Codes have no O, I or L, so those letters are read as the digits 0 and 1.
 * @param {string} text
 */
const canonical = (text) => text.toUpperCase().replace(/[-\s]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");

/** @param {string} text */
function asCode(text) {
  const code = canonical(text);
  return /^[0-9A-HJKMNP-TV-Z]{8}$/.test(code) ? code : null;
}

/**
 * The path that a pasted code or link stands for, such as `r/K7QM2XPD`. It may also be a replay's, a tournament's or a
 * player's. Null if the text has no code, or several different ones.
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
  // Inside a sentence, eight characters count as a code only if they are in capitals or include a digit. Otherwise any
  // word of eight letters could be taken for one.
  const among = text.match(/\b(?:[0-9A-Z]{4}[- ]?[0-9A-Z]{4}|(?=\S*\d)[0-9a-z]{4}-?[0-9a-z]{4})\b/g) ?? [];
  const codes = (whole ? [whole] : among.map(asCode)).map((code) => code && `r/${code}`);
  const found = new Set((links.some(Boolean) ? links : codes).filter(Boolean));
  return found.size === 1 ? ([...found][0] ?? null) : null;
}

export const [recoveryCodeLength, linkCodeLength] = [36, 10];

/**
 * Up to five candidates for a recovery code or a link code (the one-time code from another device), the likeliest
 * first. There can be several because a word beside a code can look like a part of it.
 * @param {string} pasted
 */
export function findSignInCodes(pasted) {
  /** @type {string[]} */
  const words = toPlainText(pasted).match(/[0-9a-z]+/gi) ?? [];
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
  // If the text holds nothing but the code, it does not matter how its characters are grouped.
  if ([recoveryCodeLength, linkCodeLength].includes(words.join("").length)) runs.push(words.join(""));
  // Candidates with more digits come first, since ordinary words have none and codes nearly always have some.
  const digitsIn = (/** @type {string} */ run) => run.replace(/\D/g, "").length;
  runs.sort((one, another) => digitsIn(another) - digitsIn(one));
  // Codes have no U, so a U is read as a handwritten V.
  return [...new Set(runs.map((run) => canonical(run).replace(/U/g, "V")))].slice(0, 5);
}

/**
 * The operator's key, from an operator's link with any text around it, or from the key alone.
 * @param {string} text
 */
export function keyIn(text) {
  const encoded = /admin\/?#key=(\S*[^\s.,)>"'])/.exec(text)?.[1];
  try {
    return encoded ? decodeURIComponent(encoded) : text;
  } catch {
    return text; // The link is cut short, and the server will refuse it.
  }
}
