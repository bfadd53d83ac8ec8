// Times every request and route that reads the database, with a usual history and with ten times as much of
// everything. The answers are the same size both times, so the times should be too.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { autoplay } from "../support/entrants.js";
import { output, scratch, seeded, until } from "../support/processes.js";
import { key, keyFile } from "../support/server.js";
import { startOurs } from "./contenders.js";
import { quantile, timings } from "./figures.js";

/** Ada plays one game at a standing table and one match in an arena. The history is made of copies of those. */
async function playOriginals(server) {
  const host = await server.table();
  const [ada, ben] = [await server.guest("Ada"), await server.guest("Ben")];
  await ada.enter("join", { room: host.room });
  await ada.move(0, 1);
  await ada.sees(({ result }) => result);
  await ada.must("leave");
  const { tournament } = await host.must("open_tournament", {
    title: "Arena",
    system: "arena",
    minutes: 5,
    public: true,
  });
  for (const peer of [ada, ben]) await autoplay(peer).must("enter", { tournament });
  await host.must("start", { tournament });
  await until(() => ada.room !== host.room);
  await host.must("stop", { tournament });
  await host.hears("standings", ({ status }) => status === "finished");
  await host.must("open_tournament", { title: "Hidden", system: "arena", minutes: 5 });
  await ben.must("report", { player: ada.welcome.player.id, reason: "Rude" });
  return { ada, ben: ben.welcome.player.id, table: host.room, tournament, match: ada.room };
}

/** `size` is the number of pairings in the arena. Everything else is in proportion, but the arena has 2,000 entrants. */
function history(size) {
  const times = (count) => `(SELECT value AS i FROM generate_series(1, ${Math.ceil(count)}))`;
  const [ada, arena, hidden] = [
    "(SELECT id FROM players WHERE name = 'Ada')",
    "(SELECT code FROM tournaments WHERE title = 'Arena')",
    "(SELECT code FROM tournaments WHERE title = 'Hidden')",
  ];
  const games = "INSERT INTO games (code, game, seat0, seat1, finished, state, is_public, parent)";
  const columns = "code, created, organiser, title, length, initial_ms, is_public, status";
  return `PRAGMA cache_size = -500000; BEGIN;
    CREATE TEMP TABLE at_table AS SELECT * FROM games ORDER BY serial LIMIT 1;
    CREATE TEMP TABLE in_arena AS SELECT * FROM games ORDER BY serial DESC LIMIT 1;
    INSERT INTO players (id, name, games, program) SELECT i, 'Player ' || i, 1, i % 10 = 0 FROM ${times(2 * size + 2000)};
    INSERT INTO tokens SELECT 'hash ' || i, i FROM ${times(2 * size)};
    INSERT INTO ratings SELECT i, 1000 + i % 997, 60, 0.06, 20, i % 8 FROM ${times(2 * size)};
    INSERT INTO rivals SELECT ${ada}, i, 1 FROM ${times(size)};
    INSERT INTO news (player, room, kind, made) SELECT ${ada}, i, 2, unixepoch() * 1000000 - i FROM ${times(size)};
    ${games} SELECT code, 10 + i, i, NULL, finished, state, 1, parent FROM ${times(2 * size)}, at_table;
    INSERT INTO table_winners SELECT code, i, 1, i FROM ${times(size)}, at_table;
    INSERT INTO entrants (tournament, player) SELECT ${arena}, i FROM ${times(1998)};
    INSERT INTO pairings (room, tournament, player0, player1, points0, points1, stage)
      SELECT i, ${arena}, iif(i % 100 = 0, ${ada}, 1 + i % 999), 1000 + i % 997, i % 3, 2 - i % 3, 2 FROM ${times(size)};
    ${games} SELECT room, 1, player0, player1, finished, state, 1, parent FROM pairings, in_arena WHERE room <= ${size};
    ${games} SELECT 1e7 + i, 1, ${ada}, i, finished, state, 1, ${hidden} FROM ${times(size)}, in_arena;
    INSERT INTO tournaments (${columns}) SELECT 2e7 + i, i, ${ada}, 'Old', 5, 60000, 1, 2 FROM ${times(size / 10)};
    INSERT INTO entrants (tournament, player) SELECT 2e7 + i, ${ada} FROM ${times(size / 10)};
    INSERT INTO reports (made, reporter, player, report) SELECT made, i, player, report FROM ${times(size / 200)}, reports;
    INSERT INTO actions (made, what) SELECT unixepoch() * 1000000, 'mute' FROM ${times(size / 10)};
    COMMIT;`;
}

async function timeEverything(t, size, count) {
  const server = await startOurs(t, ["--no-rate-limits", "--operator-key-file", keyFile(t)]);
  const { ada: first, ben, table, tournament, match } = await playOriginals(server);
  await server.process.stop();
  await output(t, "sqlite3", [server.database, history(size)], { seconds: 600 });
  await server.start();
  const { token, player } = first.welcome;
  const ada = await (await server.connect()).hello({ token });
  await ada.must("operate", { key });
  await ada.must("watch", { room: table });
  ada.inbox.push = ada.sent.push = () => 0;
  const ask = (type, fields) => [
    type + (fields?.player === player.id ? " of one entrant" : ""),
    () => ada.must(type, fields),
  ];
  const get = (name, path) => [
    `GET ${name}`,
    async () => {
      const response = await server.get(path, { connection: "keep-alive" });
      assert.equal(response.status, 200, path);
      await response.arrayBuffer();
    },
  ];
  const actions = [
    ["hello", async () => (await (await server.connect()).hello({ token })).socket.close()],
    ["hello of a new guest", async () => (await server.guest("Guest")).socket.close()],
    ["create and close", async () => ada.must("close", { room: (await ada.must("create")).room })],
    [
      "open_tournament and stop",
      async () => {
        const opened = {
          tournament: (await ada.must("open_tournament", { title: "New", system: "arena", minutes: 5 })).tournament,
        };
        await ada.must("stop", opened);
      },
    ],
    ...["history", "profile", "games", "inbox", "leaderboard", "lessons", "daily"].map((type) => ask(type)),
    ...["tournaments", "programs", "list", "lobby", "tv", "queue", "unqueue"].map((type) => ask(type)),
    ...["status", "online", "open_rooms", "reports", "actions"].map((type) => ask(type)),
    ...["table", "who", "peek"].map((type) => ask(type, { room: table })),
    ...["standings", "follow", "tournament_games"].map((type) => ask(type, { tournament })),
    ask("tournament_games", { tournament, player: player.id }),
    ask("analysis", { room: match, game: 1 }),
    ask("player", { player: ben }),
    ask("rename", { name: "Ada" }),
    ask("report", { player: ben, reason: "Rude", room: table }),
    ask("find_players", { search: "nobody" }),
    get("a tournament", `/api/tournaments/${tournament}`),
    get("its CSV", `/api/tournaments/${tournament}.csv`),
    get("its games", `/api/tournaments/${tournament}/games`),
    get("its page", `/t/${tournament}`),
    get("its card", `/t/${tournament}/card.png`),
    get("a table", `/api/rooms/${table}`),
    get("a table's games", `/api/rooms/${table}/games`),
    get("a table's page", `/r/${table}`),
    get("a table's feed", `/r/${table}/feed.atom`),
    get("a game", `/api/games/${match}/1`),
    get("the public games", "/api/games"),
    get("the leaderboard", "/api/leaderboard"),
  ];
  const medians = new Map();
  for (const [name, action] of actions) medians.set(name, quantile(await timings(count, action), 0.5));
  await server.process.stop();
  return medians;
}

export const growth = {
  growth: {
    title: "Ten times the history",
    servers: ["marienbad"],
    async measure(t, _name, { scale }) {
      const count = Math.ceil(101 * scale);
      await timeEverything(t, 1e3 * scale, count); // This program is slower until its own code has been compiled.
      const [usual, large] = [await timeEverything(t, 1e4 * scale, count), await timeEverything(t, 1e5 * scale, count)];
      const figuresOf = ([name, time]) => [
        [`${name}, ms`, time],
        [`${name}, over the usual`, time / usual.get(name)],
      ];
      return Object.fromEntries([...large].flatMap(figuresOf));
    },
  },

  words: {
    title: "A chat message of 290 letters",
    servers: ["marienbad"],
    async measure(t, _name, { scale }) {
      const random = seeded(1961);
      const letters = (count) => Array.from({ length: count }, () => "bcdefghikl"[random(10)]).join("");
      const sayTime = async (entries) => {
        const file = join(scratch(t), "words.txt");
        // Each entry ends with a letter that no message has, so the search goes deep and finds nothing.
        const entry = (_, index) => `${index % 2 ? "*" : ""}${letters(8)}z*`;
        writeFileSync(file, Array.from({ length: entries }, entry).join("\n"));
        const [ada] = await (await startOurs(t, ["--no-rate-limits", "--refused-words-file", file])).game();
        return quantile(await timings(2000 * scale, () => ada.must("say", { text: letters(290) })), 0.5);
      };
      const without = await sayTime(0);
      return { "time added by 50,000 refused words with wildcards, ms": (await sayTime(50000 * scale)) - without };
    },
  },
};
