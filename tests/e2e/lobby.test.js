// The full screen's lobby, forms and menus, in tmux.

import assert from "node:assert/strict";
import test from "node:test";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { screen } from "../support/terminal.js";

const inLobby = /Open rooms[^]*q quit {3}\? help$/;

test("the lobby asks a name once, follows the server, and leads to a game and its replay", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, []);
  await ada.answer(/What should other players call you\?/, "Ada");
  await ada.shows(/Ada at [^]*> b Play the medium bot.*Nothing needs you/);
  const ben = await server.guest("Ben");
  await ben.enter("create", { public: true, title: "Chez Ben", rules: { rows: [2] }, first: 0 });
  await ada.shows(/Open rooms.*\n.*Chez Ben +Ben waits, 2, last loses/);
  await ada.click("Chez Ben");
  await ben.sees(({ status }) => status === "playing");
  await ben.must("say", { text: "good luck" });
  await ben.move(0, 2);
  await ada.answer(/good luck[^]*Ada wins/, "help");
  await ada.answer(/─ Help/, "quit");
  await ada.shows(inLobby);
  assert.doesNotMatch(ada.screen(), /good luck|Link|takeback/);

  await ada.answer(inLobby, "/histroy");
  await ada.press(/Did you mean history\?/, "h");
  await ada.press(/> won +v Ben/, "Enter");
  await ada.press(/The start/, "Right");
  await ada.press(/1\. Ben took 2/, "a");
  await ada.press(/threw the win away/, "Escape");
  await ada.press(/a analyse/, "Escape");
  await ada.press(/> won +v Ben/, "p");
  await ada.press(/Against them you have won 1/, "Escape");
  await ada.press(/> won +v Ben/, "Escape");

  await ben.enter("create", { opponent: ben.state.players[1].id });
  await ada.press(/Inbox.*\n.*Ben challenges you[^]*\? help$/, "Right", "Enter");
  await ada.answer(/Type accept or decline/, "yes");
  await ben.sees(({ status }) => status === "playing");
  ada.type("quit\r");
  await ada.press(inLobby, "q");
  await ada.shows(/ended with 0/);
  await screen(t, server, []).shows(/Ada at /);
});

test("one key plays the bot, with no invitation, and the plain lobby's numbers and a pasted code still work", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, ["--name", "Ada"]);
  await ada.press(inLobby, "b");
  await ada.shows(/Medium bot[^]*your move>/);
  assert.doesNotMatch(ada.screen(), /Link|friend|Room code/);
  ada.type("quit\r");
  await ada.answer(inLobby, "7");
  await ada.press(/─ Lessons/, "Escape");
  const ben = await server.guest("Ben");
  await ben.enter("create");
  await ada.answer(inLobby, "/watch aaaaaaaa");
  await ada.answer(/No open room has that code/, `/watch ${ben.room}`);
  await ada.answer(/Waiting for players/, "quit");
  await ada.shows(inLobby);
  ada.paste(`be quick\n${server.url}/r/${ben.room}\n`);
  await ada.answer(/> be quick http/, "");
  await ben.sees(({ status }) => status === "playing");
});

test("the room form keeps what was wrong for correction, and remembers its choices in the next run", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, ["--name", "Ada"]);
  await ada.press(inLobby, "n");
  await ada.press(/> Opponent +< a person >/, "Right", "Down", "h", "Down", "y", "Down");
  ada.type("Zoë's\tsoon\r");
  await ada.answer(/> Clock +soon[^]*That cannot be used\. Such as 3m\+2/, "3M + 2\t\t\t1,3,500");
  await ada.press(/Rows takes numbers from 1 to 99/, "Up", "Up", "Up");
  await ada.answer(/> Rows +1,3,500/, "1 3 5");
  await ada.shows(/Game 1: 1-3-5, last loses +Zoë's[^]*Ada \(you\) \d:\d\d.*Hard bot/);
  const [room] = (await (await server.guest("Ben")).must("list")).rooms;
  assert.deepEqual([room.title, room.clock], ["Zoë's", { initial_ms: 180000, increment_ms: 2000 }]);

  const again = screen(t, server, ["--name", "Ada"]);
  await again.press(/b Play the hard bot/, "n");
  await again.shows(/< the bot >[^]*Bot level +hard[^]*Public +yes[^]*Zoë's[^]*3M \+ 2[^]*Rows +1 3 5/);
});

test("a tournament is opened with one form, and entered and started with the arrows", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, ["--name", "Ada"]);
  await ada.press(inLobby, "u");
  await ada.press(/Open a tournament/, "n");
  await ada.answer(/> Title +Ada's tournament/, "Cup\ts\t1");
  const [, tournament] = await ada.shows(/Cup: Swiss of 1 round[^]*Tournament code: (\S+)/);
  const ben = await server.guest("Ben");
  await ben.must("enter", { tournament });
  await ada.press(/1 +Ben/, "Down", "Enter");
  await ada.press(/You will be taken to each game/, "Down", "Down", "Enter");
  await ada.shows(/Game 1[^]*Ada \(you\)/);
});

test("at 40 by 15 the lobby shows rooms by title, marks what is hidden, and a long lesson can be read", async (t) => {
  const server = await Server.start(t);
  const [ben, cy] = await server.game({ public: true });
  const host = await server.guest("Host");
  await host.enter("create", { public: true, title: "Thursday evening at the chateau", clock: { initial_ms: 60000 } });
  const ada = screen(t, server, ["--name", "Zed"]);
  await ada.shows(inLobby);
  ada.resize(40, 15);
  await ada.press(
    /Play ─+ ↓\d+ more[^]*\n +Thursday evening at the chateau +.*\.\.\n[^]*Live game.*\n +Ada v Ben/,
    "Tab",
  );
  await ada.press(/> Thursday evening at the chateau[^]*1:00\+0[^]*w watches/, "w");
  await until(() => host.all("presence").at(-1)?.spectators === 1);
  await ada.answer(/Waiting for players/, "quit");
  await ada.press(inLobby, "l");
  await ada.press(/9 +The general method/, "9");
  await ada.answer(/5 \(13\)[^]*The general method[^]*What is it\?[^]*your move>/, "answer");
  await ada.press(/Split each row[^]*leave\s+an\s+odd number/, "Escape");
  await ada.shows(/5 \(13\)[^]*your move>/);
  assert.deepEqual([ben.state.ply, cy.state.ply], [0, 0]);
});

test("the TV takes a spectator's commands, and line keeps the viewer at that table", async (t) => {
  const server = await Server.start(t);
  const [host, ben] = [await server.guest("Host"), await server.guest("Ben")];
  await host.enter("create", { bot: "perfect", play: false, public: true, standing: true, first: 0 });
  await ben.enter("join", { room: host.room });
  const ada = screen(t, server, ["--name", "Ada", "tv"]);
  await ada.answer(/Type bot to play now, or line/, "odds");
  await ada.answer(/stands to win/, "nice table");
  await host.hears("chat", ({ text }) => text === "nice table");
  ada.type("line\r");
  await ada.shows(/You are number 1 in line/);
});

test("at 40 by 15, a long name leaves room for the points, and Esc leaves a tournament that is only watched", async (t) => {
  const server = await Server.start(t);
  const ben = await server.guest("世".repeat(32));
  const { tournament } = await ben.must("open_tournament", { title: "Cup", system: "swiss", rounds: 1 });
  await ben.must("enter", { tournament });
  const ada = screen(t, server, ["--name", "Ada", "watch", tournament]);
  await ada.shows(/Cup/);
  ada.resize(40, 15);
  await ada.press(/\n +Player +Points.*\.\.\n +1 +世+\.\. +0 /, "Escape");
  await ada.shows(/ended with 0/);
});

test("results that were scrolled out of the inbox pane are not dismissed with those that were read", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const ben = await server.guest("Ben");
  for (let count = 0; count < 20; count++) {
    await ben.enter("create", { first: 0, days_per_move: 1 });
    await server.client(["--name", "Ada", "join", ben.room], { input: "" }).status();
    await ben.must("resign");
    await ben.must("leave");
  }
  const ada = screen(t, server, ["--name", "Ada"]);
  const unread = async () => {
    const client = server.client(["--name", "Ada", "inbox", "--json"]);
    await client.status();
    return JSON.parse(client.stdout).items.length;
  };
  const [, hidden] = await ada.shows(/Inbox ─+ ↓(\d+) more/);
  await until(() => ada.fact("window_bell_flag") === "1");
  // Requests go in order, so the history arrives after every item that was going to be dismissed has been.
  ada.key("h");
  await ada.shows(/─ History/);
  assert.equal(await unread(), Number(hidden));
});

test("help in the lobby gives way when the user's clock starts in a room that they have left", async (t) => {
  const server = await Server.start(t);
  const host = server.client(["--name", "Ada", "host", "--first", "me", "--clock", "5m"]);
  const [, room] = await host.prints(/Room code: (\S+)/);
  await host.stop();
  const ada = screen(t, server, ["--name", "Ada"]);
  await ada.press(/Your room waits[^]*\? help$/, "?");
  await ada.shows(/─ Help/);
  await (await server.guest("Ben")).enter("join", { room });
  await ada.press(/It is your move against Ben[^]*\? help$/, "C-g");
  await ada.shows(/your move>/);
});
