// What other sites and programs can get: link cards, JSON routes, feeds, the embedded view, and events as JSON.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import test, { after, before } from "node:test";
import { checkAccessibility, launch, press, shows, visit } from "../support/browser.js";
import { startCluster } from "../support/engines.js";
import { finallyDo, output, until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const hostile = `<b a="'>&amp;{root}]]>`;
const json = async (server, path) => (await server.get(path)).json();
const card = async (server, path) => Buffer.from(await (await server.get(`${path}/card.png`)).arrayBuffer());
const countPlayers = (t, server) => output(t, "sqlite3", [server.database, "SELECT count(*) FROM players"]);

/** Wins a side game at a table from `Server.table`. */
async function beat(peer, table) {
  await peer.enter("create", { table });
  await peer.move(0, 1);
  await peer.sees(({ result }) => result);
}

/** The Open Graph tags of a page, as a browser's parser reads them with no script. */
async function tagsOf(t, url) {
  const page = await visit(t, browser, url, { javaScriptEnabled: false });
  const tags = {};
  for (const tag of await page.locator("meta[property]").all())
    tags[await tag.getAttribute("property")] = await tag.getAttribute("content");
  return tags;
}

/** Serves `html` from another origin, and returns its URL. */
async function otherSite(t, html) {
  const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  finallyDo(t, () => site.close().closeAllConnections());
  return `http://localhost:${site.address().port}/`;
}

test("a link to a room, a game or a tournament has a true title and a card, and fetching them changes nothing", async (t) => {
  const server = await Server.start(t, ["--public-url", "https://nim.example.org"]);
  const ada = await server.guest(hostile);
  const { room } = await ada.enter("create", { title: hostile, first: 0, rules: { rows: [2, 9], last: "wins" } });
  const tags = await tagsOf(t, `${server.url}/r/${room}`);
  assert.equal(tags["og:title"], `${hostile}: ${hostile} invites you to play`);
  assert.equal(tags["og:description"], "Rows of 2-9. Whoever takes the last stick wins.");
  assert.equal(tags["og:image"], `https://nim.example.org/r/${room}/card.png`);
  const start = await card(server, `/r/${room}`);
  assert.deepEqual(
    [start.toString("latin1", 1, 4), start.readUInt32BE(16), start.readUInt32BE(20)],
    ["PNG", 1200, 630],
  );
  assert.deepEqual((await json(server, `/api/rooms/${room}`)).players[1], null);
  assert.equal(await countPlayers(t, server), "1\n");

  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await ada.move(1, 4);
  assert.notDeepEqual(await card(server, `/r/${room}`), start, "the card shows the board as it is now");
  assert.equal((await server.get(`/g/${room}/1/card.png`)).status, 404);
  await ada.must("resign");
  assert.equal((await tagsOf(t, `${server.url}/g/${room}/1`))["og:title"], `Ben beat ${hostile}`);
  assert.deepEqual(await card(server, `/g/${room}/1`), start);

  const { tournament } = await ada.must("open_tournament", { title: "Club night", system: "swiss", rounds: 3 });
  assert.equal((await tagsOf(t, `${server.url}/t/${tournament}`))["og:title"], "Club night");
  assert.equal((await server.get(`/t/${tournament}/card.png`)).headers.get("content-type"), "image/png");
  assert.equal((await tagsOf(t, `${server.url}/r/K7QM2XPD`))["og:image"], undefined);
});

test("a card does not give away the first game of a match that is still going on", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = [await server.guest("Ada"), await server.guest("Ben")];
  for (const peer of [ada, ben]) await peer.must("queue", { rated: true });
  await ada.sees(({ match }) => match);
  await ada.must("resign");
  assert.equal((await server.get(`/g/${ada.room}/1/card.png`)).status, 404);
});

test("games are listed in pages, and private rooms are in no list but their own", async (t) => {
  const server = await Server.start(t, ["--no-rate-limits"]);
  const [open, secret] = [(await server.table()).room, (await server.table({ public: false })).room];
  const ada = await server.guest("Ada");
  const played = [];
  while (played.length < 105) await beat(ada, open).then(() => played.unshift(ada.room));
  await beat(ada, secret);

  for (const path of ["/api/games", `/api/rooms/${open}/games`]) {
    const first = await json(server, path);
    const second = await json(server, `${path}?after=${first.next}`);
    assert.deepEqual([first.games.length, second.next], [100, null]);
    assert.deepEqual(
      [...first.games, ...second.games].map(({ room }) => room),
      played,
    );
  }
  assert.deepEqual(
    (await json(server, `/api/rooms/${secret}/games`)).games.map(({ room }) => room),
    [ada.room],
  );
  assert.equal((await server.get("/api/games?after=x")).status, 400);
  assert.equal((await server.get("/api/rooms/K7QM2XPD/games")).status, 404);
  assert.equal((await server.get(`/api/tournaments/${open}/games`)).status, 404);
});

test("a tournament lists its games, which are public only if it is", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = [await server.guest("Ada"), await server.guest("Ben")];
  const { tournament } = await ada.must("open_tournament", { title: "T", system: "swiss", rounds: 1 });
  for (const peer of [ada, ben]) await peer.must("enter", { tournament });
  await ada.must("start", { tournament });
  await ben.sees(({ turn }) => turn !== null);
  await ben.must("resign");
  const { games } = await json(server, `/api/tournaments/${tournament}/games`);
  assert.deepEqual([games.at(-1).room, games.at(-1).tournament], [ben.room, tournament]);
  assert.deepEqual((await json(server, "/api/games")).games, []);
});

test("a tournament that the operator hides leaves the public list and the TV's replays", async (t) => {
  const server = await Server.start(t, ["--operator-key-file", keyFile(t)]);
  const [ada, ben] = [await server.guest("Ada"), await server.guest("Ben")];
  const { tournament } = await ada.must("open_tournament", { title: "T", system: "swiss", rounds: 1, public: true });
  for (const peer of [ada, ben]) await peer.must("enter", { tournament });
  await ada.must("start", { tournament });
  for (const game of [1, 2]) {
    const { turn } = await ben.sees((state) => state.game === game && state.turn !== null);
    await (turn === ben.seat ? ben : ada).move(0, 1);
    await ben.must("resign");
  }
  assert.equal((await json(server, "/api/games")).games.length, 2);

  await ada.must("operate", { key });
  await ada.must("edit_tournament", { tournament, public: false });
  assert.deepEqual((await json(server, "/api/games")).games, []);
  assert.equal((await json(server, `/api/tournaments/${tournament}/games`)).games.length, 2);
  const viewer = await server.onlooker();
  await viewer.must("tv");
  assert.equal((await viewer.hears("replay")).room, undefined);
});

test("a feed reader gets a room's results, with users' text as text, and without whoever was removed", async (t) => {
  const server = await Server.start(t);
  const host = await server.table({ title: hostile });
  const { room } = host;
  const [ada, troll] = [await server.guest(hostile), await server.guest("Troll")];
  for (const peer of [ada, troll]) await beat(peer, room);
  await host.must("remove", { player: troll.welcome.player.id });
  const script = `import feedparser, json, sys
feed = feedparser.parse(sys.stdin.buffer.read())
print(json.dumps([bool(feed.bozo), feed.version, feed.feed.title, [[e.title, e.title_detail.type, e.link] for e in feed.entries]]))`;
  const input = await (await server.get(`/r/${room}/feed.atom`)).text();
  assert.deepEqual(JSON.parse(await output(t, "/usr/bin/python3", ["-c", script], { input })), [
    false,
    "atom10",
    hostile,
    [[`${hostile} beat Perfect bot`, "text/plain", `${server.url}/g/${ada.room}/1`]],
  ]);
});

test("cards, feeds and lists are rate-limited, and a page still loads beyond the limit", async (t) => {
  const server = await Server.start(t, ["--max-lookups-per-second", "1"]);
  const { room } = await server.table();
  for (const path of [`/r/${room}/card.png`, `/r/${room}/feed.atom`, "/api/games", `/api/rooms/${room}`])
    await until(async () => (await server.get(path)).status === 429, `${path} to be refused`);
  assert.equal((await server.get(`/r/${room}`)).status, 200);
});

test("another site can read the JSON routes and frame the embedded view, but no other page", async (t) => {
  const server = await Server.start(t);
  const { room } = await server.table({ rules: { rows: [3, 4] }, title: hostile });
  const host = await visit(t, browser, `${server.url}/r/${room}`);
  await press(host, "Share");
  const line = await host.getByLabel("To show it on your own site").inputValue();
  await host.getByText("QR code").click();
  await host.getByRole("img", { name: /QR/ }).evaluate((picture) => picture.decode());

  const page = await visit(t, browser, await otherSite(t, line));
  const frame = page.frameLocator("iframe");
  await shows(frame, hostile);
  const ada = await server.guest("Ada");
  await ada.enter("join", { room });
  await ada.move(1, 1);
  await shows(frame, /Perfect bot.? took/);
  assert.equal(await frame.locator("button, input, [role=slider]").count(), 0);
  // A frame's storage may be blocked anyway, so this looks at the view by itself.
  const alone = await visit(t, browser, `${server.url}/embed/r/${room}`);
  await shows(alone, hostile);
  const stored = async () =>
    (await navigator.serviceWorker.getRegistrations()).length +
    localStorage.length +
    sessionStorage.length +
    document.cookie.length;
  assert.equal(await alone.evaluate(stored), 0);
  assert.equal(await countPlayers(t, server), "2\n");

  const read = (url) => page.evaluate((each) => fetch(each).then(({ status }) => status), url);
  assert.equal(await read(`${server.url}/api/rooms/${room}`), 200);
  assert.equal(await read(`${server.url}/api/games/${room}/9`), 404);
  for (const path of ["/", `/r/${room}`, "/tv", "/daily", `/embed/t/${room}`])
    assert.match((await server.get(path)).headers.get("content-security-policy"), /frame-ancestors 'none'/, path);
});

test("the embedded view fits any size, and can have no background", async (t) => {
  const server = await Server.start(t);
  const rules = { rows: [1, 5, 9, 14, 20, 30] };
  const [ada] = await server.game({ rules, clock: { initial_ms: 600000 }, title: "A long title ".repeat(4) + "!" });
  const page = await visit(t, browser, `${server.url}/embed/r/${ada.room}?transparent`);
  await shows(page, "Ada");
  for (const [width, height] of [
    [300, 200],
    [728, 90],
    [200, 600],
    [1280, 720],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    const outside = () =>
      [...document.querySelectorAll(".stick, .status")].filter((each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
      }).length;
    assert.equal(await page.evaluate(outside), 0, `${width}×${height}`);
  }
  const backgrounds = () =>
    [document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor);
  assert.deepEqual(await page.evaluate(backgrounds), ["rgba(0, 0, 0, 0)", "rgba(0, 0, 0, 0)"]);

  await ada.must("resign");
  for (const path of [`g/${ada.room}/1`, "tv"]) {
    await page.goto(`${server.url}/embed/${path}`);
    await shows(page, "Replay");
    await checkAccessibility(page);
  }
});

test("watch --json prints each event as a line, across a restart, and makes no identity", async (t) => {
  const server = await Server.start(t);
  let [ada] = await server.game({ rules: { rows: [3] } });
  const watcher = server.client(["watch", "--json", ada.room]);
  await watcher.prints(/"presence"/);
  await server.restart();
  ada = await server.again(ada);
  await watcher.prints(/"joined"[^]*"joined"/);
  await ada.move(0, 3);
  assert.equal(await watcher.status(), 0);
  const events = watcher.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual([events[0].type, events.at(-1).result], ["joined", { winner: 1, reason: "last_item" }]);

  const tv = server.client(["tv", "--json"]);
  assert.ok(JSON.parse((await tv.prints(/^.*"replay".*\n/m))[0]).rows);
  assert.equal(await countPlayers(t, server), "2\n");
  const lost = server.client(["watch", "--json", "K7QM2XPD"]);
  assert.deepEqual([await lost.status(), lost.stdout], [1, ""]);
});

test("watch --json follows a table until it closes, and a tournament until it ends", async (t) => {
  const server = await Server.start(t);
  const host = await server.table();
  const { tournament } = await host.must("open_tournament", { title: "T", system: "arena", minutes: 1 });
  const [table, standings] = [host.room, tournament].map((code) => server.client(["watch", "--json", code]));
  await Promise.all([table.prints(/"state"/), standings.prints(/"standings"/)]);
  const ada = await server.guest("Ada");
  await ada.enter("join", { room: host.room });
  await ada.move(0, 2);
  await table.prints(/"last_item"/);
  await host.must("close");
  await host.must("stop", { tournament });
  assert.deepEqual([await table.status(), await standings.status()], [0, 0]);
  assert.equal(JSON.parse(table.stdout.trim().split("\n").at(-1)).type, "closed");
});

test("across nodes: side games count at their table, and every node serves its routes and the same daily board", async (t) => {
  const { nodes } = await startCluster(t);
  const host = await nodes[0].table();
  const visitors = await Promise.all(nodes.map((node, at) => node.guest(`Visitor ${at}`)));
  for (const peer of visitors) await peer.enter("create", { table: host.room });
  for (const node of nodes) assert.equal((await (await node.onlooker()).must("table", { room: host.room })).playing, 3);
  for (const peer of visitors) await peer.move(0, 1);
  await host.sees(({ table }) => table.games === 3);

  const boards = await Promise.all(visitors.map((peer) => peer.must("daily")));
  for (const [at, node] of nodes.entries()) {
    assert.equal((await json(node, `/api/rooms/${host.room}`)).table.games, 3);
    assert.equal((await json(node, `/api/rooms/${host.room}/games`)).games.length, 3);
    assert.equal((await json(node, "/api/games")).games.length, 3);
    assert.equal((await visitors[at].must("table", { room: host.room })).winners.length, 3);
    for (const file of ["card.png", "feed.atom"]) assert.equal((await node.get(`/r/${host.room}/${file}`)).status, 200);
    if (boards[at].date === boards[0].date) assert.deepEqual(boards[at].rules, boards[0].rules);
    const viewer = await node.onlooker();
    await viewer.must("tv");
    await viewer.hears("replay", ({ room }) => room);
  }
  await visitors[1].enter("create", { daily: true });
  await visitors[1].must("resign");
  await visitors[1].must("delete_identity");
  assert.equal((await visitors[2].must("table", { room: host.room })).winners.length, 2);
});
