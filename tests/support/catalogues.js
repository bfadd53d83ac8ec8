// What tests/e2e/catalogues.test.js looks for in the catalogues, and in the page's scripts.

import { readFileSync } from "node:fs";
import ts from "typescript";

export const catalogue = (code) =>
  JSON.parse(readFileSync(new URL(`../../server/web/languages/${code}.json`, import.meta.url), "utf8"));

const formsOf = (entry) => (typeof entry === "string" ? { other: entry } : entry);
const valuesOf = (entry) =>
  [
    ...new Set(
      Object.values(formsOf(entry))
        .join()
        .match(/\{\w*\}/g),
    ),
  ]
    .sort()
    .join();

/** A sentence for each way in which a catalogue does not fit the English one. */
export function differences(english, translation, language) {
  const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
  const found = Object.keys(translation).flatMap((key) => (key in english ? [] : [`${key} is not in en.json`]));
  for (const [key, model] of Object.entries(english)) {
    const entry = translation[key];
    if (!entry) {
      found.push(`${key} is missing`);
      continue;
    }
    if (valuesOf(entry) !== valuesOf(model))
      found.push(`${key} has the values ${valuesOf(entry)}, and should have ${valuesOf(model)}`);
    if (!formsOf(entry).other) found.push(`${key} has no form "other"`);
    for (const form of Object.keys(formsOf(entry)).filter((each) => !pluralCategories.includes(each)))
      found.push(`${key} has a form "${form}", which the language does not`);
  }
  return found;
}

/** For each function that shows text, the position of its first argument that is text, and of its last. */
const textArguments = {
  h: [2, Infinity],
  fill: [1, Infinity],
  showPage: [1, Infinity],
  entry: [0, 1],
  setText: [1, 1],
  lastingBanner: [1, 1],
  deadEnd: [1, 2],
  confirmButton: [0, 1],
  joinDetails: [0, Infinity],
  sentences: [0, Infinity],
  ...Object.fromEntries(
    ["button", "link", "form", "menu", "checkbox", "notify", "setTitle", "Error"].map((name) => [name, [0, 0]]),
  ),
};
const textProperty = /^"?(textContent|placeholder|alt|aria-?label|aria-valuetext)"?$/i;
/** Words in the code that are the same in every language. */
const notText = /^(Marienbad|CSV|JSON|K7QM-2XPD|Guest|ssh -t .*|· Marienbad)$/;
/** Names that the browser defines. */
const browserName = /^(Enter|Escape|Notification|(?:[A-Z][a-z]+){2,})$/;

/** Whether the value of an expression is shown, as it is, to the user. */
function isShown(node) {
  const { parent } = node;
  const isAlternative =
    (ts.isConditionalExpression(parent) && parent.condition !== node) ||
    (ts.isBinaryExpression(parent) && /^(\+|&&|\|\||\?\?)$/.test(parent.operatorToken.getText()));
  if (isAlternative || ts.isParenthesizedExpression(parent) || ts.isArrayLiteralExpression(parent))
    return isShown(parent);
  if (ts.isPropertyAssignment(parent)) return parent.initializer === node && textProperty.test(parent.name.getText());
  if (ts.isBinaryExpression(parent)) return parent.right === node && textProperty.test(parent.left.name?.text ?? "");
  const [first, last] = textArguments[parent.expression?.getText()] ?? [];
  const position = parent.arguments?.indexOf(node);
  return position >= first && position <= last;
}

/** Whether a string is a list of CSS classes, a selector or a value that the code only compares. */
function isCode(node) {
  for (let each = node.parent; each && !ts.isStatement(each); each = each.parent) {
    if (ts.isPropertyAssignment(each)) return each.name.getText() === "class";
    if (ts.isVariableDeclaration(each)) return each.name.getText() === "look";
    if (ts.isCallExpression(each))
      return (
        /querySelector|tokens\.keep/.test(each.expression.getText()) ||
        (each.expression.getText() === "link" && each.arguments[2]?.pos <= node.pos)
      );
    if (ts.isBinaryExpression(each) && /==|className/.test(each.operatorToken.getText() + each.left.getText()))
      return true;
  }
  return false;
}

/**
 * Sorts a script's strings into `keys`, which look like the keys of entries; `patterns`, for the keys that templates
 * make; and `texts`, which look like words for the user.
 */
export function readScript(code) {
  const found = { keys: [], patterns: [], texts: [] };
  function visit(node) {
    const isTemplate = ts.isTemplateExpression(node);
    if (isTemplate || ts.isStringLiteralLike(node)) {
      const parts = isTemplate
        ? [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)]
        : [node.text];
      const text = parts.join("");
      const isKey = /^[a-z_]+\.[\w.-]*$/.test(parts.join("x"));
      if (isKey && isTemplate)
        found.patterns.push(new RegExp(`^${parts.map((part) => part.replaceAll(".", "\\.")).join("[\\w-]+")}$`));
      else if (isKey) found.keys.push(text);
      const looksLikeWords =
        /\p{L}{2} | \p{L}{2}|^\p{Lu}\p{Ll}/u.test(text) && !browserName.test(text) && !isCode(node);
      if (/\p{L}/u.test(text) && !notText.test(text.trim()) && (looksLikeWords || isShown(node)))
        found.texts.push(text);
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("script.js", code, ts.ScriptTarget.Latest, true));
  return found;
}
