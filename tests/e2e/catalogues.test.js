// The page's catalogues: that they agree with each other, with the page's code and with the server.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { differences, readScript } from "../support/catalogues.js";
import { repository } from "../support/processes.js";

const read = (...path) => readFileSync(join(repository, ...path), "utf8");
const [languages, sources] = ["server/web/languages", "server/web/public"];
const english = JSON.parse(read(languages, "en.json"));
// The operator's page is in English only.
const scripts = readdirSync(join(repository, sources), { recursive: true })
  .filter((name) => name.endsWith(".js") && !name.startsWith("admin/"))
  .map((name) => ({ name, ...readScript(read(sources, name)) }));
const suffixesOf = (prefix) =>
  Object.keys(english).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));

for (const name of readdirSync(join(repository, languages))) {
  test(`${name} has the entries and the values of en.json`, () => {
    const text = read(languages, name);
    const catalogue = JSON.parse(text);
    assert.deepEqual(differences(english, catalogue, name.replace(".json", "")), []);
    // The build finds the keys by this indentation, and JSON.parse would hide a key that is given twice.
    assert.deepEqual(text.match(/(?<=^ {2}")[^"]+/gm), Object.keys(catalogue));
  });
}

test("the page's code has no text of its own", () => {
  assert.deepEqual(
    scripts.flatMap(({ name, texts }) => texts.map((text) => `${name}: ${text}`)),
    [],
  );
});

test("every key in the code has an entry, and every entry is used", () => {
  const keys = new Set(scripts.flatMap((script) => script.keys));
  const patterns = scripts.flatMap((script) => script.patterns);
  const groups = new Set(Object.keys(english).map((key) => key.split(".")[0]));
  const missing = [...keys].filter((key) => groups.has(key.split(".")[0]) && !(key in english));
  const unused = Object.keys(english).filter((key) => !keys.has(key) && !patterns.some((each) => each.test(key)));
  assert.deepEqual({ missing, unused }, { missing: [], unused: [] });
});

test("every error that a player can meet has an entry, with the error's values", () => {
  const rows = [...read("protocol/refusals.hpp").matchAll(/\{"(\w+)", (\w+),\s*(R"\(.*?\)"|"[^"]*")/g)];
  const sentences = new Map(rows.map(([, reason, , sentence]) => [reason, sentence]));
  const forProgrammers = ["bad_json", "bad_request", "unknown_type", "unsupported_protocol", "hello_required"];
  const handledByThePage = ["identity_required", "unknown_token", "too_many_games_to_export"];
  const forTheOperator = ["operator_only", "wrong_operator_key", "no_operator_key", "player_gone", "address_unknown"];
  const missing = rows
    .filter(([, reason, code]) => !forProgrammers.includes(code) && !(`refusal.${reason}` in english))
    .map(([, reason]) => reason);
  assert.deepEqual(missing.sort(), [...handledByThePage, ...forTheOperator].sort());
  for (const reason of suffixesOf("refusal.").filter((each) => each !== "other")) {
    const given = sentences.get(reason)?.replace("{count} {unit}", "{duration}");
    assert.ok(given, `the server has no error called ${reason}`);
    for (const value of english[`refusal.${reason}`].match(/\{\w+\}/g) ?? []) assert.ok(given.includes(value), reason);
  }
});

test("the notifications and the lessons say in English what the server says", () => {
  const occasions = read("protocol/notification.hpp").matchAll(/\{"(\w+)", Kind::\w+,\s*"([^"]*)"/g);
  const lessons = read("server/model/format/lesson.cpp")
    .replace(/"\s*\n\s*"/g, "")
    .matchAll(/\{"([\w-]+)",\s*"(?<title>[^"]*)",\s*"(?<text>[^"]*)",\s*"(?<answer>[^"]*)"/g);
  const fromServer = [
    ...[...occasions].map(([, reason, sentence]) => [`news.${reason}`, sentence]),
    ...[...lessons].flatMap(({ 1: id, groups }) =>
      Object.entries(groups).map(([part, text]) => [`lesson.${id}.${part}`, text]),
    ),
  ];
  const inCatalogue = Object.entries(english).filter(([key]) => /^(news|lesson)\./.test(key));
  assert.deepEqual(Object.fromEntries(inCatalogue), Object.fromEntries(fromServer));
});

test("the check finds each way in which a catalogue can differ", () => {
  const model = { a: "{name} wins", b: { one: "{count} stick", other: "{count} sticks" } };
  for (const [changes, expected] of [
    [{}, []],
    [{ a: undefined }, ["a is missing"]],
    [{ a: "" }, ["a is missing"]],
    [{ c: "x" }, ["c is not in en.json"]],
    [{ a: "{nom} gagne" }, ["a has the values {nom}, and should have {name}"]],
    [{ b: { one: "{count} allumette" } }, ['b has no form "other"']],
    [{ b: { few: "{count}", other: "{count}" } }, ['b has a form "few", which the language does not']],
  ])
    assert.deepEqual(differences(model, { ...model, ...changes }, "fr"), expected);
});

test("the check finds text that bypasses the catalogue", () => {
  for (const code of [
    'button("Resign", resign)',
    'h("small", {}, "away")',
    "notify(`${name} wins`)",
    'element.textContent = done ? "passed" : ""',
    'h("img", { alt: "board" })',
    'throw new Error("That is wrong.")',
    'const why = "ran out of time"',
  ])
    assert.equal(readScript(code).texts.length, 1, code);
  assert.deepEqual(readScript('h("p", { class: "row controls" }, t("room.moves"), " · ")').texts, []);
});
