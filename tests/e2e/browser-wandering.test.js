// The page, when people navigate away, press Back, tap twice, lose their connection or switch identity.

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
import { startRelay } from "../support/engines.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";

let browser;
test.before(async () => (browser = await launch()));
test.after(() => browser.close());

const withClock = { prepare: (context) => context.clock.install() };
const tokenOf = (page) => page.evaluate(() => localStorage.getItem("/token"));

/** The page hosts and moves first, against Ben. */
async function startGame(t, server, options, visiting, url = server.url) {
  const page = await visit(t, browser, url, visiting);
  const ben = await server.guest("Ben");
  await ben.enter("join", { room: (await invite(page, options)).slice(-8) });
  return [page, ben];
}

/** Presses a button that asks for confirmation, and then confirms. */
async function confirm(page, label, question) {
  await press(page, label);
  await page.clock.runFor(400);
  await page.getByRole("button", { name: question }).click();
}

test("a host on another page shows as away, keeps their room, and is notified when the game starts", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url, phone);
  const room = (await invite(page, { rows: "2" })).slice(-8);
  await press(page, "You");
  await shows(page, "Devices");
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  assert.equal((await ben.hears("presence")).online[0], false);
  await shows(page, "has begun");
  await checkAccessibility(page);
  await press(page, "Go to the game");
  await play(page, 1, 2, "tap");
  await press(page, "Rematch");
  await ben.sees(({ rematch }) => rematch[0]);
  await press(page, "Review");
  await ben.sees(({ rematch }) => !rematch[0]);
  await control(page, "Back to the room").waitFor();
  await ben.must("rematch");
  await shows(page, "offers a rematch");
});

test("Back does not rejoin the queue, and a late answer does not change the page", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, server.url);
  await pressMore(page, "Quick game");
  await press(page, "Cancel");
  await page.goBack();
  await shows(page, "Leave them the last stick");
  await server.process.freeze();
  await press(page, "Play the bot");
  assert.equal(await control(page, "Play the bot").getAttribute("aria-busy"), "true");
  await press(page, "You");
  server.process.thaw();
  await shows(page, "The same player on every device");
  assert.match(page.url(), /#you$/);
  await page.goto(`${server.url}/#leaderboard`);
  await shows(page, "Play up to 12 more rated matches");
});

test("a double tap on the last Take presses nothing else, and an unanswered confirmation expires", async (t) => {
  const server = await Server.start(t);
  const [page, ben] = await startGame(t, server, { rows: "1" }, { ...phone, ...withClock });
  await press(page, "Resign");
  await page.clock.fastForward(6000);
  await control(page, "Resign").waitFor();
  await page.clock.pauseAt(Date.now() + 60000);
  await play(page, 1, 1, "tap");
  await shows(page, "You took the last stick");
  const { x, y } = await control(page, "Rematch").boundingBox();
  await page.touchscreen.tap(x + 5, y + 5);
  await page.clock.resume();
  await ben.must("say", { text: "gg" });
  await press(page, "Ben");
  await press(page, "Remove from the room");
  await shows(page, "Remove them, and reset the score?");
  assert.deepEqual([ben.state.rematch, ben.all("closed")], [[false, false], []]);
});

test("a move on a dead connection is resent on a new one, and the clock stops while the server is down", async (t) => {
  const server = await Server.start(t);
  let deadBefore = 0;
  let lines = 0;
  const port = await startRelay(t, server.port, () => {
    const number = ++lines;
    let isSocket = false;
    return {
      up: (chunk) => ((isSocket ||= chunk.includes("Upgrade: websocket")) && number <= deadBefore ? "" : chunk),
    };
  });
  const [page, ben] = await startGame(t, server, { clock: "10 min" }, withClock, `http://127.0.0.1:${port}`);
  await shows(page, "Your move");
  deadBefore = lines;
  await play(page, 1, 1);
  await shows(page, "Sending…");
  await page.clock.fastForward(3000);
  await ben.sees(({ ply }) => ply === 1);
  await shows(page, "to move");
  await server.process.stop("SIGKILL");
  await shows(page, "Reconnecting");
  await page.clock.runFor(400);
  const before = await page.getByRole("timer").last().textContent();
  await page.clock.fastForward(120000);
  await page.clock.runFor(400);
  assert.equal(await page.getByRole("timer").last().textContent(), before);
});

test("signing in asks before replacing a player, other tabs follow, and a sign-out is shown", async (t) => {
  const server = await Server.start(t);
  const [page, ben] = await startGame(t, server, {}, withClock);
  await ben.must("resign");
  const own = await tokenOf(page);
  const tab = await page.context().newPage();
  await tab.goto(`${server.url}/#you`);
  await tab.getByLabel("Your name").waitFor();
  await press(page, "You");
  await page.getByLabel("A code from another device").fill(`Your code is ${(await ben.must("link")).code}.`);
  await press(page, "Sign in");
  await shows(page, "1 won, 0 lost");
  assert.equal(await tokenOf(page), own);
  await press(page, "Sign in anyway");
  for (const each of [page, tab]) await until(async () => (await each.getByLabel("Your name").inputValue()) === "Ben");
  await tab.close();
  await ben.must("sign_out_others");
  await shows(page, "This device was signed out");
  await until(async () => /^Guest/.test(await page.getByLabel("Your name").inputValue()));
  await checkAccessibility(page);
  await control(page, "Switch back").last().click();
  await until(async () => (await tokenOf(page)) === own);
  await press(page, "Games");
  await shows(page, "1 won, 0 lost");
  await press(page, "You");
  await page.getByLabel("Your name").fill("W".repeat(33));
  await press(page, "Save");
  await shows(page, "That must be at most 32");
  await confirm(page, "Delete my identity", "Really delete it");
  await shows(page, "Your identity is deleted");
});

test("a drawn match is called a draw, with the ratings, at the table and in history", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, `${server.url}/#match-rated`, withClock);
  const ben = await server.guest("Ben");
  await ben.must("queue", { rated: true });
  await shows(page, "Rated game 1");
  await ben.sees(() => true).then(() => ben.must("resign"));
  await shows(page, "The second starts in a moment");
  assert.equal(await control(page, "Review").count(), 0);
  await shows(page, "Rated game 2");
  await confirm(page, "Resign", "Really resign?");
  await Promise.all([shows(page, "The match is drawn 1–1"), shows(page, "Your rating: 1500 → 1500")]);
  await press(page, "Games");
  await shows(page, "Drew a match 1–1");
  assert.equal(await page.locator(".entries li").count(), 1);
});

test("a mangled link leads to its room, or to the code to correct", async (t) => {
  const server = await Server.start(t);
  const host = await server.guest("Sam");
  const { room } = await host.enter("create");
  const page = await visit(t, browser, server.url);
  for (const path of [`/R/${room}`, `/${room.toLowerCase()}`, `/r/${room}/x`, `/r/${room})`]) {
    await page.goto(server.url + path);
    await shows(page, "A seat is free");
  }
  await page.goto(`${server.url}/r/${room.slice(0, 7)}`);
  assert.equal(await page.getByLabel("Room code").inputValue(), room.slice(0, 7));
  await page.getByLabel("Room code").fill(`Join me: ${server.url}/r/${room}/?fbclid=abc#x`);
  await press(page, "Open");
  await page.getByLabel("Your name").fill("Sam");
  await press(page, "Take the seat");
  await shows(page, `#${host.welcome.player.id.slice(-4)}`);
  await host.must("resign");
  await host.must("remove", { player: (await host.sees(({ result }) => result)).players[1].id });
  await shows(page, "You were removed");
});

test("the home page lists a hosted table and each game's position, and can end a game at the room limit", async (t) => {
  const server = await Server.start(t, ["--max-rooms-per-player", 2]);
  const [page] = await startGame(t, server, { rows: "2 4" }, withClock);
  await press(page, "Marienbad");
  await page.getByText("Room options").click();
  await page.getByLabel("Leave my seat open").check();
  await press(page, "Invite a friend");
  await shows(page, "A seat is free");
  await press(page, "Marienbad");
  await Promise.all([shows(page, "2-4 · your move"), shows(page, /Your table\s*waiting/)]);
  await shows(page, "Room options (changed)");
  await press(page, "Play the bot");
  await shows(page, "too many unfinished games");
  await confirm(page, "Resign", "Really resign?");
  await confirm(page, "Close", "Really close?");
  await page.getByText("Your unfinished games").waitFor({ state: "hidden" });
});

test("over the connection limit the page says why, and connects once there is room", async (t) => {
  const server = await Server.start(t, ["--max-connections-per-address", 10]);
  const others = await Promise.all(Array.from({ length: 10 }, () => server.guest("Pupil")));
  const page = await visit(t, browser, server.url);
  await shows(page, "Leave them the last stick");
  await shows(page, "Too many connections from your IP address");
  for (const peer of others) peer.socket.terminate();
  await press(page, "Play the bot");
  await shows(page, "Your move");
});
