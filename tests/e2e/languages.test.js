// The page in other languages than English.

import assert from "node:assert/strict";
import test, { after } from "node:test";
import { checkAccessibility, control, invite, launch, press, shows, visit } from "../support/browser.js";
import { catalogue } from "../support/catalogues.js";
import { until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";

const browser = await launch();
after(() => browser.close());

const smallPhone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const [fr, de, ja] = ["fr", "de", "ja"].map(catalogue);
const languageOf = async (page) => {
  await page.locator("nav a, .display").first().waitFor();
  return page.evaluate(() => document.documentElement.lang);
};

test("the language comes from the link, then from the choice under You, then from the browser", async (t) => {
  const server = await Server.start(t, ["--operator-key-file", keyFile(t)]);
  for (const [locale, query, expected] of [
    ["fr-CA", "", "fr"],
    ["pt-BR", "", "en"],
    ["fr-CA", "?lang=JA", "ja"],
    ["en-US", "?lang=es_MX", "es"],
    ["de-AT", "?lang=../x", "de"],
    ["de-AT", "embed/tv?lang=fr", "fr"],
    ["de-AT", "admin", "en"],
  ])
    assert.equal(await languageOf(await visit(t, browser, `${server.url}/${query}`, { locale })), expected, query);

  const page = await visit(t, browser, `${server.url}/?lang=fr`, { locale: "es" });
  await press(page, fr["nav.you"]);
  await page.reload();
  await shows(page, fr["language.provenance"]);
  await page.getByLabel(fr["language.label"]).selectOption("Deutsch");
  await shows(page, de["you.devices"]);
  const nextTab = await page.context().newPage();
  await nextTab.goto(server.url);
  assert.equal(await languageOf(nextTab), "de");
});

test("the home page needs at most 15 requests and 100 KB, and loads only its own language", async (t) => {
  const server = await Server.start(t);
  const responses = [];
  const prepare = (context) => context.on("response", (response) => responses.push(response));
  const page = await visit(t, browser, server.url, { locale: "ja", prepare });
  await shows(page, ja["home.no_rooms"]);
  await page.waitForLoadState("networkidle");
  const paths = responses.map((each) => new URL(each.url()).pathname);
  assert.ok(paths.length <= 15, paths.join());
  assert.deepEqual(
    paths.filter((path) => /languages|admin/.test(path)),
    ["/assets/languages/ja.json"],
  );
  const bytes = responses.reduce((sum, each) => sum + Number(each.headers()["content-length"]), 0);
  assert.ok(bytes > 10000 && bytes < 100000, `${bytes} bytes`);
});

test("an entry that a catalogue lacks is shown in English, and so is a catalogue that does not load", async (t) => {
  const server = await Server.start(t);
  const open = (answer) =>
    visit(t, browser, server.url, { locale: "fr", prepare: (context) => context.route("**/fr.json", answer) });
  const partly = await open((route) => route.fulfill({ json: { ...fr, "home.play_bot": undefined } }));
  await control(partly, "Play the bot").waitFor();
  await control(partly, fr["home.invite"]).waitFor();
  const wholly = await open((route) => route.abort());
  await control(wholly, "Invite a friend").waitFor();
  assert.equal(await languageOf(wholly), "en");
});

/** What is read or heard on the page in Latin letters, and is not a name, a code or a link. */
const latinWords = (page) =>
  page.evaluate(() => {
    const labels = [...document.querySelectorAll("[aria-label], [alt]")].map((each) => each.ariaLabel ?? each.alt);
    const text = [document.title, document.body.innerText, ...labels].join(" ");
    return (
      text
        .replace(/marienbad|Ada|Ben|Safari|JSON|English|français|Deutsch|español|\S*:\/\/\S*/gi, "")
        .match(/[a-z]{3,}/g) ?? []
    );
  });

/** The labels that do not fit their buttons. */
const clipped = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(".dock :is(button, .button), .starts > *, .choices .button, nav")]
      .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1)
      .map((each) => each.textContent),
  );

for (const [code, words] of Object.entries({ de, ja })) {
  test(`in ${code}, the main screens fit 320 pixels and have no English`, async (t) => {
    const server = await Server.start(t, ["--operator-key-file", keyFile(t)]);
    const page = await visit(t, browser, server.url, { ...smallPhone, locale: code });
    const check = async (entry) => {
      await shows(page, words[entry].replace(/\{.*/, ""));
      await checkAccessibility(page);
      assert.deepEqual(await clipped(page), [], entry);
      if (code === "ja") assert.deepEqual(await latinWords(page), [], entry);
    };
    await check("home.no_rooms");
    await press(page, words["more.title"]);
    await check("more.quick_about");
    await press(page, words["daily.title"]);
    await check("daily.about");
    await page.goto(`${server.url}/#tournaments`);
    await check("tournaments.about");
    await press(page, words["tournaments.open"]);
    await press(page, words["tournament.enter_too"]);
    await check("own.keep_open");
    await press(page, words["nav.you"]);
    await check("you.devices");
    await press(page, words["nav.learn"]);
    await check("lesson.binary.title");
    await page.getByRole("button").first().click();
    await check("lesson.two-two.text");
    await press(page, words["action.hint"]);
    await check("hint.winning");

    const ada = await server.guest("Ada");
    await ada.enter("create", { first: 0, clock: { initial_ms: 600000, increment_ms: 2000 } });
    await page.goto(`${server.url}/r/${ada.room}`);
    await page.getByLabel(words["name.yours"]).fill("x".repeat(40));
    await press(page, words["action.sit"]);
    await shows(page, words["refusal.text_too_long"].replace("{longest}", 32));
    await page.getByLabel(words["name.yours"]).fill("Ben");
    await press(page, words["action.sit"]);
    await ada.move(3, 2);
    await ada.must("takeback");
    await check("offer.takeback.accept");
    await ada.must("resign");
    await ada.must("rematch");
    await check("offer.rematch.accept");
    await press(page, words["action.review"]);
    await press(page, words["replay.analyse"]);
    await check("replay.export");
    await press(page, words["nav.games"]);
    await check("action.replay");

    const operator = await server.guest("Op");
    await operator.must("operate", { key });
    const player = ada.state.players[1].id;
    await operator.must("sanction", { player, kind: "ban", reason: "Ada", for_ms: 7200000 });
    await check("refused.banned_about");
  });
}

test("in every language, the header has one line at 320 pixels", async (t) => {
  const page = await visit(t, browser, (await Server.start(t)).url, smallPhone);
  for (const code of ["en", "fr", "de", "es", "ja"]) {
    await page.goto(new URL(`?lang=${code}`, page.url()).href);
    assert.equal(await languageOf(page), code);
    assert.ok((await page.locator(".masthead").boundingBox()).height < 50, code);
  }
});

test("Enter that confirms a word in an input method submits nothing", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url);
  const keyboard = await page.context().newCDPSession(page);
  const confirmWord = async (field, text) => {
    await field.focus();
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await page.keyboard.press("Enter");
    await keyboard.send("Input.insertText", { text });
    // Safari ends the composition first, and then sends Enter with this key code.
    await keyboard.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      text: "\r",
      windowsVirtualKeyCode: 229,
    });
  };
  const room = (await invite(page)).slice(-8);
  await confirmWord(page.getByLabel("Your name"), "山田");
  await page.keyboard.insertText("花子");
  await page.keyboard.press("Enter");
  await shows(page, "Send this link");
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await confirmWord(page.getByLabel("Say something"), "今日は");
  await page.keyboard.insertText("よろしく");
  await page.keyboard.press("Enter");
  await until(() => ben.all("chat").length > 0);
  assert.deepEqual(
    ben.all("chat").map(({ from, text }) => [from.name, text]),
    [["山田花子", "今日はよろしく"]],
  );
});
