// Overload, large audiences and slow spectators, on the real server and in both clients.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { launch, shows, visit } from "../support/browser.js";
import { startCluster, startRelay } from "../support/engines.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { terminal } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function crowdIn(server, room, count) {
  const crowd = [];
  while (crowd.length < count) {
    const peer = await server.guest("Fan", { localAddress: `127.3.0.${1 + (crowd.length % 100)}` });
    await peer.must("watch", { room });
    crowd.push(peer);
  }
  return crowd;
}

test("whoever asks too much is slowed and loses nothing, and it shows in the log and the metrics", async (t) => {
  const server = await Server.start(t, ["--max-work-per-second", 500]);
  const [ada, ben] = await server.game();
  const greedy = await server.guest("Greedy");
  const answers = Promise.all(Array.from({ length: 90 }, () => greedy.must("history")));
  await server.process.prints(
    /warning: overload: the rate limit "player_reads" is slowing requests, the latest from 127\.0\.0\.1/,
  );
  await ada.move(3, 1);
  await ben.must("history");
  assert.equal((await answers).length, 90);
  assert.ok((await server.metric('overload_total{cause="player"}')) > 0);
  assert.ok((await server.metric('rate_limited_total{rule="player_reads"}')) > 0);
  assert.equal(await server.metric("requests_waiting"), 0);
  assert.equal(server.process.stderr.match(/overload/g).length, 1);
});

test("a crowd on another node is slowed too, and both clients say so", async (t) => {
  const { nodes } = await startCluster(t, undefined, [], true);
  const [{ room }] = await nodes[0].game();
  const [fan] = await crowdIn(nodes[1], room, 501);
  await fan.hears("presence", ({ slow_chat_ms }) => slow_chat_ms === 2000);
  const answers = await Promise.all([..."abcdefghij"].map((text) => fan.ask("say", { text })));
  assert.match(answers.find(({ code }) => code === "rate_limited").message, /crowded/);
  const words = /chat is slowed to one message every 2 s/;
  await shows(await visit(t, browser, `${nodes[1].url}/r/${room}`), words);
  await terminal(t, nodes[2], ["watch", room]).shows(words);
});

test("a spectator who stops reading for a while gets the newest state, and the end of each game", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits", "--ping-interval", 600]);
  const [ada, ben] = await server.game({ rules: { rows: Array(12).fill(99) } });
  const [cy] = await crowdIn(server, ada.room, 1);
  cy.socket.pause();
  let games = 0;
  await until(
    async () => {
      const [starter, other] = games % 2 ? [ben, ada] : [ada, ben];
      for (let ply = 0; ply < 1000; ply++) await (ply % 2 ? other : starter).must("move", { row: ply % 12, take: 1 });
      for (const [peer, type] of [
        [ada, "resign"],
        [ada, "rematch"],
        [ben, "rematch"],
      ])
        await peer.must(type);
      games++;
      return server.metric("skipped_messages_total");
    },
    "the kernel's buffers to fill",
    300,
  );
  cy.socket.resume();
  const { version } = await cy.sees(({ game }) => game === games + 1);
  const states = cy.all("state");
  assert.ok(states.length < version - 1);
  assert.ok(states.every((state, at) => at === 0 || state.version > states[at - 1].version));
  assert.equal(new Set(states.filter(({ result }) => result).map(({ game }) => game)).size, games);
  assert.equal(ben.all("state").length, version - 1);
});

test("both clients fetch the moves whose states they never got", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = await server.game();
  const down = (chunk) => chunk.replace(/"type":"state"(?=[^\x81]*"ply":1,)/g, '"type":"other"');
  const url = `http://127.0.0.1:${await startRelay(t, server.port, () => ({ down }))}`;
  const page = await visit(t, browser, `${url}/r/${ada.room}`);
  const screen = terminal(t, { url }, ["watch", ada.room]);
  await Promise.all([shows(page, /Ada. to move/), screen.shows(/Ada to move/)]);
  await ada.move(3, 4);
  await ben.move(2, 2);
  await page
    .getByRole("list", { name: "Moves" })
    .getByText(/Ada. took 4/)
    .waitFor();
  await screen.shows(/Ben took 2/);
  await until(() => (screen.type("moves\r"), /Ada took 4/.test(screen.screen())));
});
