// A room's page: what is in view, what stays still, where the keyboard's focus goes, and what each action says.

import assert from "node:assert/strict";
import test, { after } from "node:test";
import { checkAccessibility, control, invite, launch, phone, play, press, shows, visit } from "../support/browser.js";
import { until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";

const browser = await launch();
after(() => browser.close());

const clock = { initial_ms: 600000, increment_ms: 2000 };
const tallBoard = { rows: Array(12).fill(99) };
const longName = "Wolfeschlegelsteinhausenberger W";
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** Whether all of an element is on the screen, with nothing over it. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const corners = [left + 2, right - 2].flatMap((x) =>
      [top + 2, bottom - 2].map((y) => document.elementFromPoint(x, y)),
    );
    return corners.every((each) => element.contains(each));
  });

/** Opens a room for Ada, who moves first, and seats the page in it as Ben. */
async function sitDown(t, server, device, terms, name = "Ada") {
  const ada = await server.guest(name);
  await ada.enter("create", { first: 0, ...terms });
  const page = await visit(t, browser, `${server.url}/r/${ada.room}`, device);
  await page.getByLabel("Your name").waitFor();
  await until(() => isInView(control(page, "Take the seat")));
  await page.getByLabel("Your name").fill("Ben");
  await press(page, "Take the seat");
  await control(page, "Resign").waitFor();
  return [ada, page];
}

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [375, 553],
  [844, 390],
  [1366, 650],
]) {
  for (const rules of [{ rows: [1, 3, 5, 7] }, tallBoard]) {
    test(`at ${width}×${height} with ${rules.rows.length} rows, the clocks, an offer and the result are in view`, async (t) => {
      const server = await Server.start(t, ["--operator-key-file", keyFile(t)]);
      const [ada, page] = await sitDown(
        t,
        server,
        { ...phone, viewport: { width, height } },
        { rules, clock },
        longName,
      );
      const check = async (...controls) => {
        const parts = [page.locator(".dock .status strong"), ...(await page.locator(".clock").all())];
        for (const each of [...parts, ...controls.map((name) => control(page, name))])
          await until(() => isInView(each), `${await each.textContent()} to be in view`);
      };
      const resign = await control(page, "Resign").boundingBox();
      await ada.move(3, 2);
      await ada.must("takeback");
      await shows(page, "asks to take back");
      const operator = await server.guest("Op");
      await operator.must("operate", { key });
      await operator.must("announce", { text: "We are moving house. ".repeat(14) });
      await shows(page, "From the operator");
      await check("Accept the take-back", "Decline", "Resign");
      assert.deepEqual(await control(page, "Resign").boundingBox(), resign);
      if (rules !== tallBoard) for (const row of await page.getByRole("slider").all()) assert.ok(await isInView(row));
      await checkAccessibility(page);

      // The keyboard reaches each row clear of what stays on the screen.
      await page.getByRole("slider").first().focus();
      for (let row = 1; row < rules.rows.length; row++) {
        await page.keyboard.press("Tab");
        assert.ok(await isInView(page.getByRole("slider").nth(row)), `row ${row + 1}`);
      }
      await ada.must("resign");
      await shows(page, "You win");
      const rematch = await control(page, "Rematch").boundingBox();
      await ada.must("rematch");
      await shows(page, "offers a rematch");
      await check("Accept the rematch", "Decline");
      assert.deepEqual(await control(page, "Accept the rematch").boundingBox(), rematch);
    });
  }
}

test("each take-back and each gift of time is told to both players", async (t) => {
  const [ada, page] = await sitDown(t, await Server.start(t), phone, { clock });
  const says = (text) => page.locator(".dock .status", { hasText: text }).waitFor();
  await ada.move(3, 2);
  await ada.must("give_time");
  await says(/Ada. gave you 15 seconds/);
  await press(page, "Give them 15 sec");
  await says(/You gave .Ada. 15 seconds/);
  await play(page, 3, 1, "tap");
  await ada.sees(({ ply }) => ply === 2);
  await ada.must("takeback");
  await says("That also undoes your reply.");
  await press(page, "Decline");
  await says("You have declined.");
  await ada.must("takeback");
  await says("asks to take back");
  await ada.must("decline");
  await says("has withdrawn the offer.");
  await press(page, "Take back");
  await ada.sees(({ takeback }) => takeback?.[1]);
  await ada.must("decline");
  await says(/Ada. has declined\./);
  await press(page, "Take back");
  await ada.sees(({ takeback }) => takeback?.[1]);
  await ada.move(3, 1);
  await says("has lapsed, because a move was played.");
  await press(page, "Take back");
  await ada.sees(({ takeback }) => takeback?.[1]);
  await ada.must("takeback");
  await says("The take-back is agreed");
});

test("the clocks stay in view while a player on a phone chats", async (t) => {
  const [, page] = await sitDown(t, await Server.start(t), phone, { clock });
  await press(page, "Chat");
  await until(() => isInView(page.getByLabel("Say something")));
  for (const each of await page.locator(".clock").all()) assert.ok(await isInView(each));
});

test("a series speaks of the next game, and offers no way to decline it", async (t) => {
  const [ada, page] = await sitDown(t, await Server.start(t), phone, { first_to: 3 });
  await ada.move(3, 2);
  await ada.must("resign");
  await ada.must("rematch");
  await shows(page, "is ready for the next game");
  assert.deepEqual(await page.locator(".dock :is(button, a):visible").allTextContents(), [
    "Start the next game",
    "Review",
  ]);
});

test("a host is asked for a name once, and the keyboard's focus follows the game", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url);
  const room = (await invite(page)).slice(-8);
  await control(page, "Skip").waitFor();
  assert.equal(await page.getByLabel("Send this link").count(), 0);
  await press(page, "Skip");
  await page.reload();
  await page.getByLabel("Send this link").focus();
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await until(async () => (await focused(page)) === "Row 1: 1 stick");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await control(page, "Take back").press("Enter");
  await until(async () => (await focused(page)) === "Take-back asked");
  await ben.sees(({ takeback }) => takeback?.[0]);
  await ben.must("takeback");
  await until(async () => (await focused(page)) === "Row 1: 1 stick");
  await ben.must("resign");
  await until(async () => (await focused(page)) === "Rematch");
});

test("a name's menu mutes, reports and removes without leaving the game", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url, phone);
  const link = await invite(page);
  const [ben, cy] = [await server.guest("Ben"), await server.guest("Cy")];
  await cy.enter("watch", { room: link.slice(-8) });
  await cy.must("say", { text: "Boo" });
  await ben.enter("join", { room: link.slice(-8) });
  await shows(page, "Your move");
  assert.equal(await page.getByRole("button", { name: /^(Mute|Remove.*)$/ }).count(), 0);
  await press(page, "Ben");
  await page.getByText("Report them").click();
  assert.equal(await control(page, "Remove from the room").count(), 0);
  await checkAccessibility(page);
  await page.getByLabel("What did they do?").fill("Stalling");
  await press(page, "Send the report");
  await shows(page, "The operator has your report");
  await page.keyboard.press("Escape");
  assert.equal(await focused(page), "Ben");

  await press(page, "Cy");
  await press(page, "Mute");
  await page.getByText("Boo", { exact: true }).waitFor({ state: "hidden" });
  await page.getByRole("button", { name: /^Unmute .Cy/ }).click();
  await press(page, "Cy");
  await press(page, "Remove from the room");
  await control(page, "Remove them for good?").click({ delay: 350 });
  await shows(page, /You have removed .Cy/);
  await cy.hears("closed", ({ reason }) => reason === "removed");
  assert.equal(page.url(), link);
});

for (const viewport of [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
]) {
  test(`at ${viewport.width}×${viewport.height}, someone who is writing a report sees their turn, an offer and the result`, async (t) => {
    const [ada, page] = await sitDown(t, await Server.start(t), { ...phone, viewport }, { clock });
    const status = page.getByRole("dialog").locator(".status");
    const says = async (text) => {
      await status.getByText(text).waitFor();
      assert.ok(await isInView(status), text);
    };
    await press(page, "Ada");
    await page.getByText("Report them").click();
    await page.getByLabel("What did they do?").fill("Stalling");
    await ada.move(3, 2);
    await says("Your move");
    await ada.must("takeback");
    await says("asks to take back");
    await ada.must("resign");
    await says("You win");
    await checkAccessibility(page);
    await press(page, "Send the report");
    await shows(page, "The operator has your report");
  });
}

test("the second tap of a double tap does nothing in the room or the menu that the first has opened", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url, phone);
  // Animations time the moment in which taps are ignored. Stopped, they last until `finish` ends them.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Animation.enable");
  await devTools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  const finish = () => page.evaluate(() => document.getAnimations().forEach((each) => each.finish()));
  const tap = async (target) => {
    await target.waitFor();
    const { x, y, width, height } = await target.boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  };
  const ada = await server.guest("Ada");
  await ada.enter("create", {});
  await page.goto(`${server.url}/r/${ada.room}`);
  const clicks = await page.evaluateHandle(() => {
    const targets = [];
    addEventListener("click", ({ target }) => targets.push(target.closest("button, dialog")?.textContent), true);
    return targets;
  });
  const pressed = () => clicks.evaluate((targets) => targets.filter(Boolean));
  await tap(control(page, "Take the seat"));
  assert.deepEqual(await pressed(), []);
  await finish();
  await tap(control(page, "Ada"));
  await tap(control(page, "Block"));
  await page.touchscreen.tap(2, 2);
  assert.deepEqual(await pressed(), ["Ada"]);
  await finish();
  await tap(control(page, "Block"));
  await shows(page, /no chat, challenge or quick game from .Ada/);
});

test("unmuting the chat after a reload brings back what was said", async (t) => {
  const [ada, page] = await sitDown(t, await Server.start(t), phone, {});
  await ada.must("say", { text: "Before" });
  await press(page, "Mute chat");
  await page.reload();
  await control(page, "Unmute chat").waitFor();
  await ada.must("say", { text: "Meanwhile" });
  await press(page, "Unmute chat");
  await shows(page, "Before");
  await shows(page, "Meanwhile");
});

test("the home page leads with the three main uses, and nothing leads to an empty leaderboard", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url, { ...phone, viewport: { width: 320, height: 568 } });
  await control(page, "Watch").waitFor();
  const first = (await page.locator("main :is(button, a)").all()).slice(0, 3);
  assert.deepEqual(await Promise.all(first.map((each) => each.textContent())), [
    "Invite a friend",
    "Play the bot",
    "Watch",
  ]);
  for (const each of first) assert.ok(await isInView(each));
  await press(page, "More ways to play");
  await control(page, "Finished rooms").waitFor();
  assert.equal(await page.locator("a[href$='#leaderboard']").count(), 0);
});
