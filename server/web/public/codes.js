// Codes and links, as people paste them.

/** @param {string} text */
const typewritten = (text) =>
  text
    .slice(0, 2000)
    .replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`a=${bytes}`).get("a") ?? "")
    .replace(/[\p{Pd}\u2212]/gu, "-")
    .replace(/\p{Cf}/gu, "");

/** @param {string} text */
function asCode(text) {
  const code = text.toUpperCase().replace(/[-\s]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  return /^[0-9A-HJKMNP-TV-Z]{8}$/.test(code) ? code : null;
}

/**
 * The page that a code or a link means, such as `r/K7QM2XPD`, whatever is round it. Null unless there is just one.
 * @param {string} pasted
 */
export function findRoom(pasted) {
  const text = typewritten(pasted);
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

/**
 * A code from another device, even in the sentence that offered it.
 * @param {string} pasted
 */
export const findLinkCode = (pasted) => /\b\w{5}-\w{5}\b/.exec(typewritten(pasted))?.[0] ?? typewritten(pasted);

/**
 * The token of a recovery code, if there is one in the text.
 * @param {string} pasted
 */
export const findRecoveryCode = (pasted) =>
  /\b[0-9a-z]{6}([-\s]*[0-9a-z]{6}){5}\b/i.exec(typewritten(pasted))?.[0].replace(/[-\s]/g, "").toUpperCase();
