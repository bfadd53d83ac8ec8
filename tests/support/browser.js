import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { finallyDo } from "./processes.js";

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "google-chrome", "chromium-browser"].map((name) => join(folder, name)),
  );
  // lan.test stands in for a host on a LAN. Unlike localhost, a browser does not treat it as a secure context.
  const args = [
    "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
  ];
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, "There is no Chromium or Chrome on PATH. Install one, or name its program in CHROMIUM.");
  return chromium.launch({ executablePath, args });
}

/** A visitor with a browser profile of their own. Any script error or breach of the security policy fails the test. */
export async function visit(t, browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext(options);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (line) => /Content Security Policy|TrustedHTML/.test(line.text()) && errors.push(line.text()));
  finallyDo(t, async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await prepare?.(context);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const control = (page, name) =>
  page.getByRole("button", { name, exact: true }).or(page.getByRole("link", { name, exact: true }));

/**
 * A room or a menu ignores taps for a moment after it opens. This waits for that, because Playwright would scroll the
 * page while it tries again.
 */
async function settled(target) {
  await target.evaluate((element) =>
    Promise.allSettled(
      element
        .closest(".split, dialog")
        ?.getAnimations()
        .map(({ finished }) => finished) ?? [],
    ),
  );
  return target;
}

export const press = async (page, name) => (await settled(control(page, name).first())).click();

/** Presses a button of the page "More ways to play", from the home page. */
export const pressMore = (page, name) => press(page, "More ways to play").then(() => press(page, name));
export const shows = (page, text) => page.getByText(text).first().waitFor();

/** Selects the stick that takes `take` sticks from `row` (counted from 1), and confirms the move. */
export async function play(page, row, take, how = "click") {
  await shows(page, "Your move");
  const sticks = page
    .getByRole("slider")
    .nth(row - 1)
    .locator(".stick:not(.gone, .last)");
  await (await settled(sticks.nth(take - 1)))[how]();
  await control(page, `Take ${take} from row ${row}`)[how]();
}

export async function checkAccessibility(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}

export async function invite(page, { rows, clock } = {}, button = "Invite a friend") {
  await page.getByText("Room options").click();
  await page.getByLabel("Who starts").selectOption("You");
  if (rows) await page.getByLabel("Rows").fill(rows);
  if (clock) await page.getByLabel("Clock").selectOption(clock);
  await press(page, button);
  await page.waitForURL(/\/r\//);
  return page.url();
}
