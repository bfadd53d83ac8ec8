// Permanent tables, the lobby and the tv, in both clients and across nodes.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { checkAccessibility, launch, phone, play, press, shows, visit } from "../support/browser.js";
import { startCluster } from "../support/engines.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("across nodes: a house table's waiting list survives its node, and the lobby, tv and programs are shared", async (t) => {
  const { nodes } = await startCluster(t, undefined, ["--house-tables", "easy"]);
  const [ada, ben, cy] = await Promise.all(["Ada", "Ben", "Cy"].map((name, at) => nodes[at].guest(name)));
  const lobby = await until(async () => (await cy.must("lobby")).rooms[0]);
  await (await nodes[0].connect()).hello({ name: "Nimrod", program: true });
  assert.equal((await ben.must("programs")).players[0].name, "Nimrod");
  await ada.enter("join", { room: lobby.room });
  await ben.must("tv");
  await ben.sees(({ room }) => room === lobby.room);
  await cy.enter("watch", { room: lobby.room });
  await ben.must("line");
  await cy.must("line");
  await cy.hears("rooms", ({ id, rooms }) => !id && rooms.length === 1 && rooms[0].line === 2);

  const counts = await Promise.all(nodes.map((node) => node.metric("rooms")));
  const owner = counts.indexOf(1);
  await nodes[owner].process.stop("SIGKILL");
  const back = (peer, at) => (at === owner ? until(() => nodes[(at + 1) % 3].again(peer).catch(() => false)) : peer);
  const [ada2, ben2, cy2] = await Promise.all([ada, ben, cy].map(back));
  await until(async () => (await ada2.ask("resign")).code !== "unavailable");
  await ben2.sees(({ players }) => players[0]?.name === "Ben");
  await cy2.hears("line", ({ position }) => position === 1);
});

test("terminals: a table is opened, left, found again, queued for and moderated", async (t) => {
  const server = await Server.start(t);
  const opened = server.client([
    "--name",
    "Host",
    "host",
    "--standing",
    "--public",
    "--bot",
    "easy",
    "--first",
    "me",
    "--title",
    "Chez M",
  ]);
  const [, code] = await opened.prints(/Room code: (\S+)/);
  assert.equal(await opened.status(), 0);
  const viewer = terminal(t, server, ["--name", "Viewer", "tv"]);
  await viewer.shows(/Two bots, not a live game/);
  const ada = await server.guest("Ada");
  await ada.enter("join", { room: code });
  await ada.move(0, 1);
  await viewer.answer(/Now showing[^]*Easy bot took/, "back");
  await viewer.shows(/Move 1 of 2: Ada took 1 from row 1/);

  const ben = terminal(t, server, ["--name", "Ben", "join", code]);
  await ben.answer(/in a game of your own/, "n");
  await ben.answer(/Watch instead/, "");
  await ben.answer(/Join the waiting list/, "");
  await ben.answer(/You are number 1 in line/, "odds");
  await ben.shows(/stands to win/);
  const host = terminal(t, server, ["--name", "Host"]);
  await host.answer(/a +Your table \S+ "Chez M"[^]*Choose:$/, "a");
  await host.answer(/Ada to move/, "who");
  await host.answer(/Ben +number 1 in line/, "remove ada");
  await ben.shows(/It is your turn at the table[^]*your move>/);
  await host.answer(/Ben to move/, "close");
  await host.answer(/A game is under way/, "y");
  await ben.shows(/The room is closed/);
});

test("pages: the pushed lobby and its live board, the tv, stepping back, and a seat from the waiting list", async (t) => {
  const server = await Server.start(t);
  const viewer = await visit(t, browser, `${server.url}/tv`);
  await shows(viewer, "Two bots");
  const ben = await visit(t, browser, server.url, phone);
  const host = await visit(t, browser, server.url);
  await press(host, "More ways to play");
  await host.getByText("Table options").click();
  await host.getByLabel("Title").fill("<b>Chez M</b>");
  await host.getByLabel("Who starts").selectOption("The visitor");
  await press(host, "Open a table");
  await host.waitForURL(/\/r\//);
  const ada = await server.guest("Ada");
  await ada.enter("join", { room: host.url().slice(-8) });
  await ada.move(0, 1);
  await shows(ben, "Live · Ada v");
  await shows(ben, "<b>Chez M</b>");
  await checkAccessibility(ben);

  await shows(viewer, /bot. took/);
  assert.equal(await viewer.getByText(/stands to win\./).count(), 0);
  await press(viewer, "Back");
  await press(viewer, "Who stands to win");
  await shows(viewer, "Move 1 of 2");
  await shows(viewer, /Medium bot.* stands to win/);
  await viewer.getByRole("img", { name: "Row 4: 7 sticks" }).waitFor();
  await checkAccessibility(viewer);

  await press(ben, "Join");
  await press(ben, "Join the waiting list");
  await shows(ben, "You are number 1 on the waiting list");
  await checkAccessibility(ben);
  await host.getByText("Who is here").click();
  await shows(host, "number 1 on the waiting list");
  await press(ben, "Learn");
  await ada.must("resign");
  await press(ben, "Go to the game");
  await shows(ben, "The bot has won 1 of 1");
  await play(ben, 1, 1, "tap");
  await press(host, "Turn chat off");
  await shows(ben, "The host has turned chat off");
});
