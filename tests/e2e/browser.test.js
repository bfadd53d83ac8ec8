// The page, in real Chromium.

import assert from "node:assert/strict";
import test from "node:test";
import {
  checkAccessibility,
  control,
  invite,
  launch,
  phone,
  play,
  press,
  pressMore,
  shows,
  visit,
} from "../support/browser.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";

let browser;
test.before(async () => (browser = await launch()));
test.after(() => browser.close());

test("a friend on a phone joins by a link with a path prefix, with chat, a spectator and a rematch", async (t) => {
  const server = await Server.start(t, ["--path-prefix", "/nim"]);
  const ada = await visit(t, browser, `${server.url}/nim`);
  await checkAccessibility(ada);
  const link = await invite(ada, { rows: "1 3" });
  await press(ada, "Skip");
  assert.equal(await ada.getByLabel("Send this link").inputValue(), link);
  assert.match(link, /\/nim\/r\/\w{8}$/);
  await ada.getByText("QR code").click();
  await ada.waitForFunction(() => document.querySelector("img").naturalWidth > 0);
  await checkAccessibility(ada);

  const ben = await visit(t, browser, link, { ...phone, colorScheme: "dark" });
  await ben.getByLabel("Your name").fill("<img src=x onerror=alert(1)>");
  await control(ben, "Take the seat").tap();
  await shows(ada, "<img src=x onerror=alert(1)>");
  assert.equal(await ada.title(), "Your move · Marienbad");
  await play(ada, 2, 2);
  const cy = await visit(t, browser, link);
  await shows(cy, "took 2 from row 2");
  assert.equal(await cy.getByRole("slider").count(), 0);
  await shows(ben, "Your move");
  for (let slip = 0; slip < 3; slip++) await ben.getByRole("slider").nth(1).tap();
  await checkAccessibility(ben);
  await play(ben, 1, 1, "tap");
  await play(ada, 2, 1);
  await Promise.all([shows(ben, "You win"), shows(ada, "You took the last stick"), shows(cy, "took the last stick")]);
  await ben.getByLabel("Say something").fill("<b>gg</b>");
  await press(ben, "Send");
  await shows(cy, "<b>gg</b>");
  await checkAccessibility(cy);
  await press(ada, "Rematch");
  await press(ben, "Accept the rematch");
  await Promise.all([shows(ben, "Your move"), shows(cy, "0 – 1")]);
  assert.equal(await ada.locator("main img, main b").count(), 0);
});

test("a game against the terminal client goes on through a reload and a restart, and can be claimed", async (t) => {
  const server = await Server.start(t, ["--claim-after", "1"]);
  const page = await visit(t, browser, server.url);
  const client = server.client(["join", await invite(page, { clock: "10 min" }), "--name", "Ben"]);
  await play(page, 4, 7);
  await page.reload();
  client.type("3 5");
  await shows(page, "took 5 from row 3");
  await server.process.stop("SIGKILL");
  await shows(page, "Reconnecting");
  await play(page, 2, 1);
  await server.start();
  await client.prints(/took 1 from row 2/);
  // If Ben reconnected last, the page offers a claim until it learns that he is back, and the server would refuse it.
  await shows(page, "to move");
  await page.getByRole("button", { name: "Claim the win" }).waitFor({ state: "hidden" });
  await client.stop();
  await press(page, "Claim the win");
  await shows(page, "stayed away for too long");
  assert.equal(await page.locator(".moves li").count(), 3);
});

test("the bot is one tap away, and a game can be played by keyboard, hinted and reviewed", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url, { reducedMotion: "reduce" });
  await press(page, "Play the bot");
  await shows(page, "Your move");
  await press(page, "Marienbad");
  await control(page, "Resume").waitFor();
  await invite(page, { rows: "1 4" }, "Play the bot");
  for (const hint of ["You can force a win", "Aim to leave 1-0", "Take 4 from row 2."])
    await press(page, "Hint").then(() => shows(page, hint));
  await page.getByRole("slider").first().focus();
  for (const key of ["Tab", "2", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, "took 3 from row 2");
  await shows(page, "Your move");
  await page.locator('[role=slider][tabindex="0"]').focus();
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  await press(page, "Review");
  await press(page, "Next");
  assert.equal(await page.getByText("stands to win").count(), 0);
  await press(page, "Analyse");
  await shows(page, "taking 4 from row 2 would have won");
  await checkAccessibility(page);
  assert.equal(
    (await (await page.request.get(await control(page, "Export JSON").getAttribute("href"))).json()).moves.length,
    3,
  );
  await press(page, "Games");
  await shows(page, "0 won, 1 lost");
  await checkAccessibility(page);
});

test("a second tab offers the other seat, and a preview of the link takes none", async (t) => {
  const server = await Server.start(t);
  const first = await visit(t, browser, server.url);
  const link = await invite(first);
  await shows(await visit(t, browser, link), "A seat is free");
  assert.equal(await control(first, "Take the other seat as a new guest").count(), 0);
  const second = await first.context().newPage();
  await second.goto(link);
  await press(second, "Take the other seat as a new guest");
  await play(first, 1, 1);
  await second.reload();
  await play(second, 2, 3);
  await shows(first, "took 3 from row 2");
});

test("the public list stays current, and a mistyped or closed room offers the next step", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, `${server.url}/r/nonsense`);
  await shows(page, "No such room");
  await press(page, "Start a game");
  await shows(page, "None is open");
  const host = await server.guest("Perfect bot");
  await host.enter("create", { public: true, rules: { rows: Array(12).fill(99) } });
  await shows(page, "Perfect bot (person)");
  await press(page, "Join");
  await shows(page, "A seat is free");
  await host.must("leave");
  await shows(page, "The host has left");
  await checkAccessibility(page);
});

test("twelve rows of 99 are playable on a phone, over plain HTTP with storage blocked", async (t) => {
  const server = await Server.start(t);
  const block = () =>
    ["localStorage", "sessionStorage"].forEach((name) =>
      Object.defineProperty(window, name, { get: () => null.blocked }),
    );
  const page = await visit(t, browser, `http://lan.test:${server.port}`, {
    ...phone,
    prepare: (context) => context.addInitScript(block),
  });
  const link = await invite(page, { rows: Array(12).fill(99).join() });
  assert.equal(await page.evaluate(() => navigator.clipboard), undefined);
  await press(page, "Skip");
  await press(page, "Copy");
  await shows(page, "The link is copied");
  const ben = await server.guest("Ben");
  await ben.enter("join", { room: link.slice(-8) });
  await shows(page, "Your move");
  await page.getByRole("slider").last().tap();
  const chosen = Number(await page.getByRole("slider").last().getAttribute("aria-valuenow"));
  await control(page, "One more").tap();
  await control(page, `Take ${chosen + 1} from row 12`).tap();
  await ben.sees(({ rows }) => rows[11] === 98 - chosen);
  assert.ok(Math.abs(chosen - 50) <= 1);
  await checkAccessibility(page);
});

test("an unknown token leads to a new guest, and a tab whose timers stall keeps its connection and clock", async (t) => {
  const server = await Server.start(t);
  let [sockets, pongs] = [0, 0];
  const watchSocket = (socket) => {
    sockets++;
    socket.on("framereceived", ({ payload }) => JSON.parse(payload).type === "pong" && pongs++);
  };
  const prepare = async (context) => {
    await context.addInitScript(() => location.host && localStorage.setItem("/token", "FORGOTTEN"));
    // The page's time moves only when the test moves it. It starts in the past, since pauseAt cannot go back.
    await context.clock.install({ time: 0 });
    await context.clock.pauseAt(new Date());
    context.on("page", (page) => page.on("websocket", watchSocket));
  };
  const page = await visit(t, browser, server.url, { prepare });
  const link = await invite(page, { clock: "10 min" });
  const ben = await server.guest("Ben");
  await ben.enter("join", { room: link.slice(-8) });
  await play(page, 1, 1);
  await shows(page, "to move");
  for (const stalls of [1, 2, 3]) {
    await page.clock.fastForward(61000);
    await until(async () => (await page.getByRole("timer").last().textContent()).startsWith(`${9 - stalls}:`));
    // Each stall makes the page ping. If the next began before the pong, the server would seem silent for a minute.
    await until(() => pongs === stalls);
    await ben.must("say", { text: `minute ${stalls}` });
    await shows(page, `minute ${stalls}`);
  }
  assert.equal(sockets, 2, "one to watch with, and one as the new guest");
});

test("lessons, a rated match and a second device", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, `${server.url}/#learn`, { prepare: (context) => context.clock.install() });
  await press(page, "Start: The first trap");
  await shows(page, "follow the game to its end");
  assert.equal(await page.getByText("Evening the rows fails here").count(), 0);
  await play(page, 1, 1);
  await shows(page, "took 3 from row 2");
  await play(page, 2, 1);
  await shows(page, "Evening the rows fails here");
  await press(page, "Try again");
  await play(page, 2, 4);
  await shows(page, "Lesson passed");
  await press(page, "Next lesson");
  await press(page, "Show the answer");
  await shows(page, "Leave 1-1-4-4");
  await press(page, "Learn");
  await control(page, "Again: The first trap").waitFor();
  await checkAccessibility(page);
  await press(page, "You");
  await press(page, "Get a code");
  const other = await visit(t, browser, `${server.url}/#you`, phone);
  await other.getByLabel("A code from another device").fill(await page.locator(".code").textContent());
  await press(other, "Sign in");
  await shows(other, "signed in");
  await checkAccessibility(other);
  await press(other, "Learn");
  await control(other, "Again: The first trap").waitFor();
  await press(page, "Marienbad");
  await pressMore(page, "Rated match");
  await shows(page, "Looking for an opponent");
  await page.clock.fastForward(16000);
  await control(page, "Play the bot instead").waitFor();
  await (await server.guest("Ben")).must("queue", { rated: true });
  await shows(page, "Rated game 1");
});

test("the page's files come compressed or plain, with a strict policy and ETags", async (t) => {
  const server = await Server.start(t);
  for (const path of [
    "/",
    ...["main.js", "style.css", "languages/ja.json", "icon-192.png"].map((name) => `/assets/${name}`),
  ]) {
    const response = await server.get(path);
    const plain = await server.get(path, { "accept-encoding": "gzip;q=0" });
    assert.deepEqual([plain.headers.get("content-encoding"), await plain.text()], [null, await response.text()]);
    assert.match(response.headers.get("content-security-policy"), /^default-src 'none'; script-src 'self';/);
    assert.equal((await server.get(path, { "if-none-match": response.headers.get("etag") })).status, 304);
  }
});

test("an invitation shows the command for ssh only if the server has a gateway", async (t) => {
  for (const [flags, expected] of [
    [["--ssh-url", "a-long-name-for-a-server.example.org:2222"], /^ssh -t ssh:\/\/a-long\S+:2222 join \w{4}-\w{4}$/],
    [["--ssh-url", "ssh://example.org"], /^ssh -t example\.org join \w{4}-\w{4}$/],
    [[], /^$/],
  ]) {
    const page = await visit(t, browser, (await Server.start(t, flags)).url, phone);
    await invite(page);
    await press(page, "Skip");
    await shows(page, "Send this link");
    assert.match((await page.getByText(/^ssh -t/).allTextContents()).join(), expected);
    await checkAccessibility(page);
  }
});
