// Play between two friends, in both clients and across nodes: offers, series, chat, games by days and network lag.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { checkAccessibility, control, launch, phone, play, press, shows, visit } from "../support/browser.js";
import { startCluster, startSlowRelay } from "../support/engines.js";
import { until } from "../support/processes.js";
import { Peer, Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("across nodes: a challenge, a take-back, chat and a deadline, through the death of the owner", async (t) => {
  const { nodes } = await startCluster(t);
  const [ada, ben, cy] = await Promise.all(["Ada", "Ben", "Cy"].map((name, at) => nodes[at].guest(name)));
  const player = ben.welcome.player.id;
  await until(async () => (await ada.must("player", { player })).online);
  await ada.enter("create", { opponent: player, first: 0, days_per_move: 1, first_to: 2 });
  const { room } = await ben.hears("notice", ({ kind }) => kind === "challenge");
  await ben.enter("join", { room });
  await cy.enter("watch", { room });
  await ben.must("block", { player: cy.welcome.player.id });
  assert.equal((await cy.ask("create", { opponent: player })).code, "not_allowed");
  await ada.move(3, 7);
  await ada.must("takeback");
  await ben.must("takeback");
  await ada.move(3, 1);
  await ada.must("say", { text: "text me" });
  await cy.must("say", { text: "psst" });
  const due = ada.state.due_in_ms;

  await nodes[0].process.stop("SIGKILL");
  const { chat } = await until(async () => {
    const answer = await cy.ask("watch", { room });
    return answer.type === "joined" && answer;
  });
  assert.deepEqual(
    chat.map(({ text, seat }) => [text, seat]),
    [
      ["text me", 0],
      ["psst", null],
    ],
  );
  const { due_in_ms: left, undone } = await cy.sees(({ ply }) => ply === 1);
  assert.ok(left < due && undone === 1);
  assert.equal((await ben.must("games")).rooms[0].your_turn, true);
  assert.equal((await cy.must("player", { player: ada.welcome.player.id })).online, false);
});

test("the server measures a connection's lag, whichever node the player is on", async (t) => {
  const { nodes } = await startCluster(t);
  const port = await startSlowRelay(t, Number(nodes[1].port), 150);
  const far = { guest: async (name) => (await Peer.connect(t, `http://127.0.0.1:${port}/ws`)).hello({ name }) };
  const [ada] = await nodes[0].game({ clock: { initial_ms: 60000 } }, far);
  const { lag_ms: lag } = await ada.hears("presence", (presence) => presence.lag_ms?.[1]);
  assert.ok(lag[1] >= 290);
});

test("terminals: a challenge reaches the lobby, then a take-back, a gift of time and a series", async (t) => {
  const server = await Server.start(t);
  const ben = terminal(t, server, ["--name", "Ben"]);
  await ben.answer(/Choose:$/, "p");
  const [link] = await ben.shows(/http\S+\/p\/p\w{12}/);
  const terms = ["--first-to", "1", "--first", "me", "--clock", "600"];
  const ada = terminal(t, server, ["--name", "Ada", "challenge", `Play me (${link.toUpperCase()})!`, ...terms]);
  await ada.answer(/Waiting for an answer/, "say ready?");
  await ada.shows(/<Ada> ready/);
  await ben.answer(/Ada challenges you\. Type go/, "go");
  await ben.answer(/<Ada> ready\?[^]*first to 1[^]*Type accept or decline/, "y");
  await ada.answer(/your move>$/, "3 4");
  await ada.answer(/Ben to move/, "take back");
  await ben.answer(/Ada wants a take-back/, "n");
  await ada.answer(/Ben has declined/, "undo");
  await ben.answer(/lapsed[^]*Ada wants a take-back/, "accept");
  await ada.answer(/take-back is agreed[^]*your move>$/, "4 3");
  await ben.answer(/Ada took 3 from row 4/, "give");
  await ada.shows(/Ada has been given more time[^]*you 10:15/);
  ben.type("resign\ry\r");
  await ben.answer(/Ada wins the series, 1-0/, "player ada");
  await ben.answer(/won 0 and lost 1/, "block Ada");
  await ben.shows(/They are blocked/);
});

test("a game by days is played a move at a time from scripts", async (t) => {
  const server = await Server.start(t);
  const run = async (name, args, input = "") => {
    const client = server.client(["--name", name, ...args], { input });
    assert.equal(await client.status(), 0, client.stderr);
    return client.stdout;
  };
  const ben = await server.guest("Ben");
  const card = JSON.parse(await run("Ada", ["player", "--json"]));
  await ben.enter("create", { opponent: card.player.id, days_per_move: 3, first: 1 });
  assert.match(await run("Ada", ["games"]), /Ben challenges you \(1-3-5-7, last loses, 3 days a move\)/);
  await run("Ada", ["join", ben.room], "4 2\n");
  await ben.move(0, 1);
  assert.match(await run("Ada", ["games"]), /at 0-3-5-5, your move, 3 days left/);
});

test("pages: a player's link, a challenge on another screen, a take-back, and chat after a reload", async (t) => {
  const server = await Server.start(t);
  const ben = await visit(t, browser, `${server.url}/#you`, phone);
  const link = await ben.getByLabel("Whoever has this link").inputValue();
  const ada = await visit(t, browser, server.url + new URL(link).pathname);
  await shows(ada, "Online.");
  await checkAccessibility(ada);
  await ada.getByText("Room options").click();
  await ada.getByLabel("Who starts").selectOption("You");
  await ada.getByLabel("Series").selectOption("first to 2 wins");
  await press(ada, "Challenge");
  await press(ben, "See the challenge");
  await press(ben, "Accept the challenge");
  await play(ada, 4, 7);
  await press(ada, "Take back");
  await shows(ben, "asks to take back");
  await checkAccessibility(ben);
  await press(ben, "Accept the take-back");
  await play(ada, 4, 1);
  await shows(ben, "took 1 from row 4");
  assert.equal(await ben.getByRole("list", { name: "Moves" }).getByRole("listitem").count(), 1);

  const cy = await server.guest("Cy");
  await cy.enter("watch", { room: ada.url().slice(-8) });
  await cy.must("say", { text: "a blunder" });
  await ada.getByLabel("Say something").fill("text me");
  await press(ada, "Send");
  await shows(ben, "text me");
  await ben.reload();
  await shows(ben, "text me");
  assert.equal(await ben.getByText("a blunder").count(), 0);
  await press(ben, "Resign");
  await until(async () => {
    await control(ben, "Really resign?")
      .click({ timeout: 200 })
      .catch(() => undefined);
    return cy.all("state").some(({ result }) => result);
  });
  await shows(ben, "a blunder");
  await shows(ben, "Game 2");
  await press(ben, "Cy");
  await press(ben, "Mute");
  await ben.getByText("a blunder").waitFor({ state: "hidden" });
});
