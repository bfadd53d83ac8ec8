// Side games, the board of the day, the TV and explanations, as people meet them in both clients.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import {
  checkAccessibility,
  control,
  launch,
  phone,
  play,
  press,
  pressMore,
  shows,
  visit,
} from "../support/browser.js";
import { output, until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { screen, terminal } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const countPlayers = async (t, server) =>
  Number(await output(t, "sqlite3", [server.database, "SELECT count(*) FROM players"]));

/** A guest takes the table's own seat. */
async function seat(server, room) {
  const ada = await server.guest("Ada");
  await ada.enter("join", { room });
  return ada;
}

/** A winning move as [row from 1, count], from the hint that another guest gets on the same board. */
async function winningMove(server, rules, rows) {
  const solver = await server.guest("Solver");
  await solver.enter("create", { bot: "perfect", first: 0, rules: { ...rules, rows: rows.filter(Boolean) } });
  const { move } = (await Promise.all([1, 2, 3].map(() => solver.must("hint")))).at(-1);
  return [rows.flatMap((size, row) => (size ? row + 1 : []))[move.row], move.take];
}

/** Has `makeMove` play winning moves in `room` until its game is over. */
async function solve(server, room, makeMove) {
  const watcher = await server.onlooker();
  await watcher.enter("watch", { room });
  for (let ply = -1; ;) {
    const state = await watcher.sees((each) => each.result || (each.turn === 0 && each.ply > ply));
    if (state.result) return;
    ply = state.ply;
    await makeMove(...(await winningMove(server, state.rules, state.rows)));
  }
}

test("pages: a visitor becomes a player only on playing, beats a busy table on the side, and joins its roll", async (t) => {
  const server = await Server.start(t);
  const { room } = await server.table();
  await seat(server, room);
  const page = await visit(t, browser, server.url, phone);
  await shows(page, "Chez M");
  for (const [path, text] of [
    ["tv", "Ada"],
    ["daily", "The next comes in"],
    [`r/${room}`, "Nobody yet"],
  ]) {
    await page.goto(`${server.url}/${path}`);
    await shows(page, text);
  }
  await checkAccessibility(page);
  assert.equal(await countPlayers(t, server), 2);

  await page.getByLabel("Your name").fill("Ben");
  await control(page, "Play the bot now").dblclick();
  await shows(page, "This is a side game");
  assert.equal(await countPlayers(t, server), 3);
  const onlooker = await visit(t, browser, `${server.url}/r/${room}`);
  await shows(onlooker, "Also playing now");
  assert.equal(await control(onlooker, "Watch").count(), 1);
  await play(page, 1, 1, "tap");
  await press(page, "This is a side game. See the table.");
  for (const each of [page, onlooker]) {
    await each.locator(".winners").getByText("Ben").waitFor();
    await shows(each, "The bot has won 0 of 1");
  }
  await press(onlooker, "Replay");
  await onlooker.waitForURL(/\/g\//);
});

test("pages: a spectator's first words make them a player, and keep them in the room", async (t) => {
  const server = await Server.start(t);
  const [ada] = await server.game();
  const cy = await server.guest("Cy");
  await cy.enter("watch", { room: ada.room });
  const page = await visit(t, browser, `${server.url}/r/${ada.room}`);
  await page.getByRole("textbox", { name: "Say something" }).fill("Hello");
  await page.keyboard.press("Enter");
  await cy.hears("chat", ({ text }) => text === "Hello");
  await ada.move(3, 2);
  await shows(page, /Ada.? took 2 from row 4/);
});

test("pages: a host sees who plays their table from home, and is warned before closing it on a game", async (t) => {
  const server = await Server.start(t);
  const host = await visit(t, browser, server.url, phone);
  await pressMore(host, "Open a table");
  await host.getByLabel("To show it on your own site").waitFor();
  await checkAccessibility(host);
  const room = host.url().slice(-8);
  await press(host, "Marienbad");
  const ada = await seat(server, room);
  const own = host.locator("section", { hasText: "Your tables" });
  await own.getByText(/Ada/).waitFor();

  await host.goto(`${server.url}/r/${room}`);
  const troll = await server.guest("Troll");
  await troll.enter("create", { table: room });
  await press(host, "Troll");
  await press(host, "Remove from the room");
  await control(host, "Remove them for good?").click({ delay: 350 });
  await shows(host, "You have removed");
  assert.equal((await troll.ask("create", { table: room })).reason, "removed_from_room");
  await host.reload();

  const close = control(host, "Close the table");
  assert.ok((await close.boundingBox()).y < phone.viewport.height / 2);
  await close.click();
  await shows(host, "A game is under way");
  await press(host, "Keep it open");
  assert.equal((await ada.must("peek", { room })).state.status, "playing");
  await close.click();
  await press(host, "Abort the game and close");
  await ada.hears("closed");
});

test("pages: the TV replays, goes live, skips, and fills a wall", async (t) => {
  const server = await Server.start(t);
  const [old] = await server.game({ public: true, rules: { rows: [2] } });
  await old.move(0, 2);
  const page = await visit(t, browser, `${server.url}/tv`);
  await shows(page, /^Played /);
  await checkAccessibility(page);
  await server.game({ public: true, title: "First game" });
  await shows(page, "First game");
  await server.game({ public: true, title: "Second game" });
  await until(async () => {
    if (await page.getByText("Second game").count()) return true;
    await press(page, "Next");
  });
  await press(page, "On the wall");
  await page.locator(".display").getByText("Live", { exact: true }).waitFor();
  assert.equal(await page.getByRole("log").count(), 0);
  await press(page, "Leave");
  await control(page, "Stay here").waitFor();
});

test("pages: a mistake is explained only to someone who asks, with a link to its lesson", async (t) => {
  const server = await Server.start(t);
  const [ada] = await server.game({ rules: { rows: [1, 3, 7] } });
  await ada.move(2, 1);
  const page = await visit(t, browser, `${server.url}/r/${ada.room}`, phone);
  await shows(page, /took 1 from row 3/);
  assert.equal(await page.getByText(/mistake|leaves/i).count(), 0);
  await press(page, "Who stands to win");
  await shows(page, "That leaves 1-3-2. Whatever is taken from 1-2-3");
  await checkAccessibility(page);

  await ada.must("resign");
  await page.goto(`${server.url}/g/${ada.room}/1`);
  await press(page, "Next");
  assert.equal(await page.getByText(/mistake:|leaves/i).count(), 0);
  await press(page, "Analyse");
  await press(page, "See the lesson");
  await shows(page, "Leave 1-2-3.");
});

test("pages: the board of the day is resumed, solved, and gives a result to paste", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const page = await visit(t, browser, server.url, phone);
  await pressMore(page, "The board of the day");
  await checkAccessibility(page);
  await press(page, "Play");
  await page.waitForURL(/\/r\//);
  await page.goto(`${server.url}/daily`);
  await press(page, "Go on with your try");
  await page.waitForURL(/\/r\//);
  await solve(server, page.url().slice(-8), (row, take) => play(page, row, take, "tap"));
  await shows(page, "100% solved it at the first try: 1 of 1 player.");
  assert.match(
    await page.getByLabel("Your result").inputValue(),
    /^Marienbad \d{4}-\d\d-\d\d: solved at the first try\. Streak: 1 day\. http:\S+\/daily$/,
  );
  await checkAccessibility(page);
});

test("terminals: a visitor to a busy table is offered a side game, and sees the results", async (t) => {
  const server = await Server.start(t);
  const { room } = await server.table();
  await seat(server, room);
  const ben = screen(t, server, ["--name", "Ben", "join", room]);
  await ben.answer(/in a game of your own/, "");
  await ben.answer(/Your move/, "1 1");
  await ben.shows(/Ben wins/);
  const script = server.client(["--name", "Cy", "join", "--now", room], { input: "1 2\n" });
  assert.equal(await script.status(), 0);
  assert.match(script.stdout, /Perfect bot wins/);

  const di = terminal(t, server, ["--name", "Di", "watch", room]);
  await until(async () => (await (await server.get(`/api/rooms/${room}`)).json()).table.games === 2);
  await di.answer(/Type bot to play now/, "results");
  await di.answer(/Cy +lost[^]*Ben +won[^]*have beaten the bot:\s+Ben/, "bot");
  await di.shows(/Di \(you\)[^]*your move>/);
  const other = terminal(t, server, ["--name", "Ed", "watch", room]);
  await other.answer(/Ada to move/, "results");
  await other.answer(/Cy +lost/, "player cy");
  await other.shows(/Cy, o\w+line/);
});

test("terminals: closing a table on a game asks first, except in a script", async (t) => {
  const server = await Server.start(t);
  const [, room] = await server
    .client(["host", "--standing", "--bot", "easy", "--first", "me"])
    .prints(/Room code: (\S+)/);
  const ada = await seat(server, room);
  const host = terminal(t, server, ["close", room]);
  await host.answer(/A game is under way/, "");
  await host.shows(/The table stays open[^]*ended with 1/);
  assert.equal(await server.client(["close", room], { input: "" }).status(), 0);
  await ada.hears("closed");
});

test("terminals: the TV shows replays, explains a live game, and skips it", async (t) => {
  const server = await Server.start(t);
  const viewer = screen(t, server, ["--name", "Viewer", "tv"]);
  await viewer.shows(/Two bots, not a live game[^]*took/);
  const [ada] = await server.game({ public: true, rules: { rows: [1, 3, 7] } });
  await ada.move(2, 1);
  await viewer.answer(/Ada took 1 from row 3/, "odds");
  await viewer.answer(/1\?Ada[^]*learn[^]*one-two-three/, "skip");
  await viewer.answer(/Two bots, not a live game/, "bot");
  await viewer.shows(/Viewer \(you\)/);
});

test("terminals: an analysis says why, and in a pipe keeps that out of standard output", async (t) => {
  const server = await Server.start(t);
  const [ada] = await server.game({ rules: { rows: [2, 5] } });
  await ada.move(1, 1);
  await ada.must("resign");
  const args = ["replay", ada.room, "--analyse"];
  await terminal(t, server, args).shows(/would have won\.\nThat leaves 2-2\.[^]*marienbad learn two-two/);
  const piped = server.client(args);
  assert.equal(await piped.status(), 0);
  assert.match(piped.stdout, /would have won\.\nBen wins/);
  assert.match(piped.stderr, /That leaves 2-2/);
});

test("terminals: the board of the day is resumed and solved, and later tries are for practice", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const today = async () => {
    const asked = server.client(["--name", "Ada", "daily", "--json"]);
    assert.equal(await asked.status(), 0);
    return JSON.parse(asked.stdout);
  };
  assert.equal(await server.client(["--name", "Ada", "daily"], { input: "" }).status(), 1);
  const { room } = (await today()).you;
  const ada = screen(t, server, ["--name", "Ada"]);
  await ada.press(/d The board of the day/, "d");
  await solve(server, room, (row, take) => ada.answer(/Your move/, `${row} ${take}`));
  await ada.shows(/Marienbad \S+ solved at the first try/);
  assert.deepEqual((await today()).you, { tried: true, solved: true, streak: 1 });

  const practice = screen(t, server, ["--name", "Ada", "daily"]);
  await practice.answer(/Try again, for practice/, "y");
  await practice.answer(/Your move/, "resign");
  await practice.answer(/Really resign/, "y");
  await practice.press(/no spoilers/, "Escape");
  await practice.answer(/Type rematch/, "quit");
  await practice.shows(/resigned\.\nMarienbad \S+ solved[^]*\nended with 0/);

  const again = server.client(["--name", "Ada", "daily"], { input: "resign\n" });
  assert.equal(await again.status(), 0);
  assert.match(
    again.stdout,
    /only for practice[^]*resigned[^]*^Marienbad \S+ solved at the first try\. Streak: 1 day\. \S+\/daily$/m,
  );
  const looking = server.client(["--name", "Ada", "daily"], { input: "" });
  assert.equal(await looking.status(), 0);
  assert.doesNotMatch(looking.stdout, /row/);
});
