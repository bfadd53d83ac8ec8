// The page on a phone that is locked at each step of inviting, challenging, queuing and playing.

import assert from "node:assert/strict";
import test from "node:test";
import {
  checkAccessibility,
  control,
  invite,
  launch,
  play,
  press,
  pressMore,
  shows,
  visit,
} from "../support/browser.js";
import { until } from "../support/processes.js";
import { catalogue } from "../support/catalogues.js";
import { startPushService } from "../support/push.js";
import { Server } from "../support/server.js";
import { sleepingPhone } from "../support/sleeping-phone.js";

let browser;
test.before(async () => (browser = await launch()));
test.after(() => browser.close());

const banner = (page, text) => page.locator("#inbox p", { hasText: text }).first();
const isMarked = (page) => until(async () => (await page.title()).startsWith("● "));

async function setUp(t, flags = [], path = "") {
  const server = await Server.start(t, flags);
  return { server, ben: await server.guest("Ben"), ...(await sleepingPhone(t, browser, server, path)) };
}

/** Ben opens a game in which the page moves first, and the page sits down. */
async function sitDown({ page, url, ben }, options) {
  await ben.enter("create", { first: 1, ...options });
  await page.goto(`${url}/r/${ben.room}`);
  await press(page, "Take the seat");
  await shows(page, "Your move");
}

test("inviting: the host is called to the game on another page, and after a reload", async (t) => {
  const { page, ben, lock, unlock } = await setUp(t);
  const room = (await invite(page)).slice(-8);
  await lock();
  await unlock();
  await press(page, "Learn");
  await lock();
  await ben.enter("join", { room });
  await unlock();
  await banner(page, /Ben.* has begun\. It is your move\. Go back within \d:\d\d/).waitFor();
  await isMarked(page);
  await checkAccessibility(page);
  await page.reload();
  await banner(page, "It is your move against").waitFor();
  await press(page, "Go to the game");
  await play(page, 1, 1);
  await ben.sees(({ ply }) => ply === 1);
  assert.equal(await page.locator("#inbox p").count(), 0);
});

test("challenging: the challenge names its target, is made once, and its refusal is not missed", async (t) => {
  const { page, url, ben, lock, unlock } = await setUp(t);
  await page.goto(`${url}/p/${ben.welcome.player.id}`);
  await press(page, "Challenge");
  await shows(page, /Waiting for an answer from .Ben/);
  await page.goBack();
  await control(page, "See your challenge").waitFor();
  await press(page, "Marienbad");
  await shows(page, /Against Ben.*waiting for an answer/);
  await lock();
  const { items } = await ben.must("inbox");
  assert.equal(items.length, 1);
  await ben.enter("watch", { room: items[0].room });
  await ben.must("say", { text: "Sorry, next week" });
  await ben.must("decline");
  await unlock();
  await banner(page, /has declined your challenge.*Sorry, next week/).waitFor();
  await page.goto(`${url}/r/${ben.room}`);
  await page.locator("main").getByText("Sorry, next week").waitFor();
  await press(page, "Start a game");
  await page.reload();
  await page.getByText("Public rooms").waitFor();
  assert.equal(await page.locator("#inbox p").count(), 0);

  await page.goto(`${url}/p/${ben.welcome.player.id}`);
  await press(page, "Challenge");
  await press(page, "Withdraw");
  await shows(page, "You called it off");
});

test("being challenged: a challenge that came and went while the phone slept leaves only what stands", async (t) => {
  const { page, id, server, ben, lock, unlock } = await setUp(t, [], "#learn");
  await ben.enter("create", { opponent: id });
  await banner(page, "challenges you").waitFor();
  await lock();
  await ben.must("decline");
  await (await server.guest("Cy")).enter("create", { opponent: id, first: 1 });
  await unlock();
  await banner(page, /Cy. challenges you/).waitFor();
  assert.equal(await page.locator("#inbox p").count(), 1);
  await press(page, "See the challenge");
  await lock();
  await unlock();
  await press(page, "Accept the challenge");
  await shows(page, "Your move");
});

test("queuing: the search goes on after a sleep, and waits for a timed game to end", async (t) => {
  const phone = await setUp(t);
  const { page, server, ben, lock, unlock } = phone;
  await sitDown(phone, { clock: { initial_ms: 600000 } });
  await press(page, "Marienbad");
  await pressMore(page, "Quick game");
  await shows(page, "paired only once it is over");
  await lock();
  const cy = await server.guest("Cy");
  await cy.must("queue");
  await unlock();
  await ben.must("resign");
  await page.waitForURL(`**/r/${(await cy.sees(() => true)).room}`);
  await banner(page, /You won against .Ben/).waitFor();
});

test("in line: a sleeper is passed over and keeps the place, and a place that is gone is not shown", async (t) => {
  const { page, url, server, ben, id, lock, unlock } = await setUp(t);
  const [host, cy] = [await server.guest("Host"), await server.guest("Cy")];
  const { room } = await host.enter("create", { bot: "easy", play: false, first: 0, standing: true });
  await ben.enter("join", { room });
  await page.goto(`${url}/r/${room}`);
  await press(page, "Join the waiting list");
  await shows(page, "You are number 1 on the waiting list");
  await cy.enter("watch", { room });
  await cy.must("line");
  await lock();
  await ben.must("resign");
  await cy.sees(({ players }) => players[0]?.name === "Cy");
  await unlock();
  await shows(page, "You are number 1 on the waiting list");

  await lock();
  const twin = await (
    await server.connect()
  ).hello({ token: await page.evaluate(() => localStorage.getItem("/token")) });
  await twin.enter("watch", { room });
  await twin.must("unline");
  twin.socket.close();
  await unlock();
  await press(page, "Join the waiting list");
  await shows(page, "You are number 1 on the waiting list");
  await press(page, "Learn");
  await page.reload();
  await cy.must("resign");
  await host.sees(({ players }) => players[0]?.id === id);
  await banner(page, /Easy bot.*Go back within/).waitFor();
});

test("at a table the limit for a move counts down, and the page says why the seat went", async (t) => {
  const { page, url, server, ben } = await setUp(t, ["--seat-idle", 3]);
  const { room } = await (await server.guest("Host")).enter("create", { bot: "easy", play: false, first: 0 });
  await page.goto(`${url}/r/${room}`);
  await press(page, "Take the seat");
  await shows(page, "Your move");
  await ben.enter("watch", { room });
  await ben.must("line");
  await shows(page, /Others are waiting, so move within 0:0\d/);
  await shows(page, "You no longer have the seat. You took too long over a move");
});

test("playing: missed chat is marked, an offer marks a hidden tab, and a missed result is explained", async (t) => {
  const phone = await setUp(t, ["--claim-after", 0]);
  const { page, ben, lock, unlock } = phone;
  await sitDown(phone, { clock: { initial_ms: 600000 }, rules: { rows: [1, 2, 3, 4, 5, 6, 7] } });
  await shows(page, /Make the first move within [12]:\d\d/);
  await play(page, 1, 1);
  await ben.sees(({ ply }) => ply === 1);
  await lock();
  await ben.move(1, 1);
  for (const text of ["One", "Two", "Three"]) await ben.must("say", { text });
  await unlock();
  await control(page, "Chat, 3 new").waitFor();
  await page.reload();
  await press(page, "Chat, 3 new");
  await control(page, "Chat").waitFor();

  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  await ben.must("takeback");
  await shows(page, "asks to take back");
  await isMarked(page);
  await page.evaluate(() => delete document.hidden);

  await press(page, "Ben");
  await press(page, "See their page");
  await banner(page, "Go back now, or you can lose it").waitFor();
  await lock();
  await ben.must("claim");
  await ben.must("close");
  await unlock();
  await banner(page, /You lost against .Ben.\. You stayed away for too long/)
    .getByLabel("Dismiss")
    .click();
  await until(async () => !(await page.title()).startsWith("● "));
});

test("by days: the home page has the result and the rematch that came while it was closed", async (t) => {
  const phone = await setUp(t);
  const { page, ben, lock, unlock } = phone;
  await sitDown(phone, { days_per_move: 3 });
  await press(page, "Marienbad");
  await shows(page, "your move · 3 days left");
  await lock();
  await ben.must("resign");
  await ben.must("rematch");
  await unlock();
  await banner(page, /You won against .Ben.\. .Ben. resigned/).waitFor();
  assert.equal(await page.getByText("Your unfinished games").isVisible(), false);
  await banner(page, "offers a rematch").getByRole("link").click();
  await shows(page, "You win");
  await banner(page, "You won").waitFor({ state: "hidden" });
});

test("an entrant who reloads on the home page sees their tournament, and is taken to their game", async (t) => {
  const { page, url, ben } = await setUp(t);
  const { tournament } = await ben.must("open_tournament", { title: "Cup", system: "arena", minutes: 5 });
  await ben.must("enter", { tournament });
  await page.goto(`${url}/t/${tournament}`);
  await press(page, "Enter");
  await shows(page, "You have entered");
  await page.goto(url);
  await shows(page, /Cup.*not started/);
  await ben.must("start", { tournament });
  await page.waitForURL(`**/r/${(await ben.sees(() => true)).room}`);
});

test("a viewer of the TV who gets the seat at that table plays as present", async (t) => {
  const { page, url, server, ben } = await setUp(t);
  const { room } = await (
    await server.guest("Host")
  ).enter("create", { bot: "easy", play: false, first: 0, public: true });
  await ben.enter("join", { room });
  await page.goto(`${url}/r/${room}`);
  await press(page, "Join the waiting list");
  await shows(page, "You are number 1 on the waiting list");
  await press(page, "TV");
  await control(page, "Stay here").waitFor();
  await ben.must("resign");
  await page.waitForURL(`**/r/${room}`);
  await play(page, 1, 1);
  await ben.sees(({ ply }) => ply === 2);
  await until(() => ben.all("presence").at(-1).online[0]);
});

test("a host who asks to be told gets a notification in their language with the page closed, which opens that game", async (t) => {
  const french = catalogue("fr");
  const service = await startPushService(t);
  const server = await Server.start(t, service.flags);
  const device = service.newDevice();
  // Chromium can subscribe only at its maker's push service, so the page is given a subscription at ours.
  const prepare = (context) =>
    context.addInitScript(({ endpoint, ...keys }) => {
      if (!isSecureContext) return;
      PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
    }, device.subscription);
  const page = await visit(t, browser, server.url, { prepare, permissions: ["notifications"] });
  const url = await invite(page);
  await press(page, "Skip");
  await page.goto(`${url}?lang=fr`);
  await press(page, french["invite.notify"]);
  await shows(page, french["invite.will_notify"]);
  const worker = await until(() => page.context().serviceWorkers()[0]);
  await page.goto(`${server.url}/healthz`);

  await (await server.guest("Ben")).enter("join", { room: url.slice(-8) });
  const notification = await device.gets(1);
  // This waits until the worker has finished. Listing notifications while one is being shown can make Chromium drop it.
  await worker.evaluate(
    (data) =>
      new Promise((waitUntil) =>
        dispatchEvent(Object.assign(new Event("push"), { data: new self.PushEvent("push", { data }).data, waitUntil })),
      ),
    JSON.stringify(notification),
  );
  const shown = await until(() => worker.evaluate(async () => (await self.registration.getNotifications())[0]?.body));
  assert.equal(shown, french["news.sat_down_your_turn"].replace("{name}", "\u2068Ben\u2069"));
  const opened = await worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    return new Promise((resolve) => {
      self.clients.openWindow = resolve;
      dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
    });
  });
  assert.equal(opened, url);
});
