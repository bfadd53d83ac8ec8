// The page on a small phone.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { checkAccessibility, control, invite, launch, phone, play, press, shows, visit } from "../support/browser.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const small = { ...phone, viewport: { width: 360, height: 640 } };

async function checkFirstScreen(page, ...parts) {
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of parts) {
    const { y, height } = await part.first().boundingBox();
    assert.ok(y >= 0 && y + height <= 640, `${part} is at ${y}`);
  }
  const tooSmall = await page.$$eval("a, button, summary, select, input:not([type=checkbox]), [role=slider]", (all) =>
    all
      .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
      .map((each) => each.outerHTML),
  );
  assert.deepEqual(tooSmall, []);
  await checkAccessibility(page);
}

test("a table and the home page show their essentials without scrolling, even with the longest name", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url, small);
  const room = (await invite(page, { clock: "10 min" })).slice(-8);
  const ben = await server.guest("W".repeat(32));
  await ben.enter("join", { room });
  await play(page, 4, 1, "tap");
  await ben.move(3, 1);
  await shows(page, "Your move");
  await page.evaluate(() => scrollTo(0, 0));
  await ben.must("say", { text: "hello" });
  await checkFirstScreen(
    page,
    page.locator(".seats"),
    page.locator(".board"),
    page.locator(".take"),
    control(page, "Chat, 1 new"),
  );
  await press(page, "Chat, 1 new");
  await control(page, "Chat").waitFor();
  await press(page, "Mute chat");
  await control(page, "Unmute chat").waitFor();
  await page.reload();
  await control(page, "Unmute chat").waitFor();
  await press(page, "Marienbad");
  await checkFirstScreen(
    page,
    ...["Play the bot", "Invite a friend", "Watch", "Open", "Resume"].map((name) => control(page, name)),
  );
  assert.equal(await page.getByLabel("Clock").inputValue(), "600+0");
});

test("the keyboard: Enter takes a seat, two digits are one number, and a held Enter does not play", async (t) => {
  const server = await Server.start(t);
  const ben = await server.guest("Ben");
  await ben.enter("create", { rules: { rows: [99], max_take: 50 }, first: 1 });
  const page = await visit(t, browser, `${server.url}/r/${ben.room}`);
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await page.locator("[role=slider]:focus").waitFor();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.press("End");
  assert.ok(await control(page, "One more").isDisabled());
  await page.keyboard.type("47");
  await page.keyboard.press("Enter");
  assert.equal((await ben.sees(({ ply }) => ply === 1)).last_move.take, 47);
});

test("a hidden tab alerts the player by its title, a sound and a notification", async (t) => {
  const server = await Server.start(t);
  const prepare = (context) =>
    context.addInitScript(() => {
      if (!isSecureContext) return;
      window.calls = [];
      OscillatorNode.prototype.stop = OscillatorNode.prototype.start = () => window.calls.push("note");
    });
  const page = await visit(t, browser, server.url, { prepare, permissions: ["notifications"] });
  const room = (await invite(page)).slice(-8);
  await page.getByLabel("Notify me").check();
  const worker = await until(() => page.context().serviceWorkers()[0]);
  // Listing notifications while one is being shown can make Chromium drop it, so the list waits for that to finish.
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.registration.showNotification = (...words) => (self.showing = show(...words));
  });
  const shown = () =>
    worker.evaluate(async () => {
      if (!self.showing) return "none yet";
      await self.showing;
      return (await self.registration.getNotifications()).map(({ body, renotify }) => [body, renotify]).join();
    });
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await until(async () => /It is your move.,true$/.test(await shown()));
  assert.match(await page.evaluate(() => window.calls.join()), /note/);
  assert.equal(await page.title(), "● Your move · Marienbad");
  await page.evaluate(() => delete document.hidden && document.dispatchEvent(new Event("visibilitychange")));
  await until(async () => (await shown()) === "");
  assert.equal(await page.title(), "Your move · Marienbad");
});

test("the page can be installed, and a recovery code restores a player after the browser's storage is lost", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, `${server.url}/#you`, small);
  const { errors, manifest } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.display], [[], `${server.url}/`, "kStandalone"]);
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Save");
  await press(page, "Get a recovery code");
  const code = await page.locator(".code").textContent();
  await checkFirstScreen(page);
  const forgetful = await visit(t, browser, `${server.url}/#you`);
  await forgetful.getByLabel("a recovery code").fill(`Your recovery code: ${code.toLowerCase()}.`);
  await press(forgetful, "Sign in");
  await until(async () => (await forgetful.getByLabel("Your name").inputValue()) === "Ada");
});
