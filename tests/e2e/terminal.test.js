// The terminal client as a person uses it, in tmux at 80 by 24.

import assert from "node:assert/strict";
import test from "node:test";
import { program } from "../support/processes.js";
import { Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

test("two terminals on one machine: the lobby, the other seat, chat, a rematch and the score", async (t) => {
  const server = await Server.start(t);
  const ada = terminal(t, server, ["--name", "Ada"]);
  await ada.answer(/Host a game[^]*Choose:$/, "2");
  await ada.answer(/public\? \[y\/N\]$/, "");
  await ada.answer(/clock\? \[y\/N\]$/, "");
  const [, code] = await ada.shows(/Room code: (\S+)/);
  const twin = terminal(t, server, ["join", code]);
  await twin.answer(/other seat.*\]$/, "");
  await twin.answer(/Name: \[Ada 2\]$/, "");
  await twin.answer(/Ada {2}0-0 {2}Ada 2 \(you\)[^]*>$/, "say héllo");
  await ada.answer(/<Ada 2> héllo[^]*>$/, "resign");
  await ada.answer(/Really resign\? \[y\/N\]$/, "");
  await ada.answer(/\[y\/N\]\n.*>$/, "resign");
  assert.doesNotMatch(twin.screen(), /resigned/);
  await ada.answer(/resign\nReally resign\? \[y\/N\]$/, "y");
  await twin.answer(/Ada resigned[^]*>$/, "rematch");
  await ada.answer(/Ada 2 wants a rematch[^]*>$/, "rematch");
  await twin.answer(/Ada {2}0-1 {2}Ada 2[^]*Game 2[^]*>$/, "quit");
  await twin.shows(/seat is kept.*[^]*ended with 0/);
  await ada.answer(/Ada 2 is away[^]*>$/, "quit");
  await ada.shows(/a {2}Resume/);
});

test("incoming messages never garble half-typed input, however long, and history recalls that input", async (t) => {
  const server = await Server.start(t, ["--claim-after", "1"]);
  const ben = await server.guest("Ben");
  await ben.enter("create", { first: 0, clock: { initial_ms: 300000 } });
  const ada = terminal(t, server, ["join", ben.room, "--name", "Ada"]);
  await ada.shows(/\[you 5:00 \| them 5:00\] >$/);
  ada.type(`say ${"la ".repeat(30)}en`);
  await ada.shows(/en$/);
  await ben.move(3, 2);
  await ben.must("say", { text: "interrupting" });
  await ada.shows(/Ben took 2 from row 4[^]*<Ben> interrupting\n\[you 4:5\d \| them 5:00\] your move> say [la \n]+en$/);
  assert.equal(ada.screen().match(/say la/g).length, 1);
  ada.type("d\r");
  await ben.hears("chat", ({ text }) => text === `${"la ".repeat(30)}end`);
  await ada.answer(/your move>$/, "4 9");
  await ada.shows(/Row 4 has only 5 left[^]*>$/);
  for (const name of ["Up", "BSpace", "1", "Enter"]) ada.key(name);
  await ben.sees(({ rows }) => rows[3] === 4);
  assert.ok(ada.screen("-e").includes("\x1b[31m"));
  ben.socket.terminate();
  await ada.answer(/You can claim the win now[^]*>$/, "claim");
  await ada.shows(/Ada wins: Ben left the game/);
});

test("a claim that would abort the game is not called a win", async (t) => {
  const server = await Server.start(t, ["--claim-after", "1"]);
  const ben = await server.guest("Ben");
  await ben.enter("create");
  await ben.must("watch", { room: ben.room, away: true });
  const ada = terminal(t, server, ["join", ben.room, "--name", "Ada"]);
  await ada.answer(/You can abort the game now[^]*>$/, "claim");
  await ada.shows(/aborted/);
  assert.doesNotMatch(ada.screen(), /claim the win/);
});

test("NO_COLOR and a plain locale are honoured, and Ctrl-D leaves", async (t) => {
  const ada = terminal(
    t,
    await Server.start(t),
    ["host", "--bot", "easy", "--first", "me"],
    ["NO_COLOR=1", "LC_ALL=C"],
  );
  await ada.shows(/\|( +\|){6}[^]*your move>$/);
  assert.match(ada.screen("-e"), /^[ -~\n]+$/);
  ada.key("C-d");
  await ada.shows(/ended with 0/);
});

test("a wait for a match offers the bot when nobody comes", async (t) => {
  const ada = terminal(t, await Server.start(t), ["match"]);
  await ada.answer(/Nobody has come yet[^]*waiting>$/, "bot");
  assert.ok(await ada.shows(/Medium bot/));
});

test("a game that begins elsewhere is announced on any screen, and a one-word command opens it", async (t) => {
  const server = await Server.start(t);
  const host = server.client(["host", "--name", "Ada", "--first", "me"]);
  const [, room] = await host.prints(/Room code: (\S+)/);
  await host.stop();
  const ada = terminal(t, server, ["--name", "Ada"]);
  await ada.answer(/Choose:$/, "7");
  await ada.shows(/Which lesson\? \[1\]$/);
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await ada.answer(/Your game against Ben has begun\. Type go[^]*\[1\]$/, "go");
  await ada.answer(/your move>$/, "4 7");
  await ben.sees(({ ply }) => ply === 1);
  await ada.answer(/Ben to move[^]*>$/, "quit");
  await ada.shows(/a {2}Resume.*at 1-3-5-0/);
});

test("a seat that has been freed is not shown as away", async (t) => {
  const server = await Server.start(t);
  const [host, ben] = [await server.guest("Host"), await server.guest("Ben")];
  await host.enter("create", { bot: "easy", play: false });
  await ben.enter("join", { room: host.room });
  const cy = terminal(t, server, ["watch", host.room]);
  await ben.must("resign");
  await cy.shows(/Ben resigned/);
  ben.socket.terminate();
  await cy.shows(/Ben is away[^]*\(free seat\) {2}0-0/);
});

test("Ctrl-Z and fg work again and again at one prompt", async (t) => {
  const server = await Server.start(t);
  const ada = terminal(t, server, [], ["PS1=shell>"], ["bash", "--norc", "-i"]);
  await ada.answer(/shell>$/, `${program("marienbad")} host --bot easy --first me`);
  await ada.shows(/your move>$/);
  ada.type("say ");
  for (const letter of "abc") {
    ada.type(letter);
    await ada.shows(new RegExp(`your move> say \\w*${letter}$`));
    ada.key("C-z");
    await ada.answer(/Stopped[^>]*\nshell>$/, "clear; fg");
    await ada.shows(new RegExp(`^[^>]*--first me\\n+your move> say \\w*${letter}$`));
  }
  ada.key("Enter");
  await ada.shows(/> abc\n/);
});
