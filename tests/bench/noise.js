// Abusive loads that one client or a crowd can put on a server with its default limits. `noise.js NAME URLS SCALE` sets
// up the load called NAME, prints "ready", and keeps the load going until the process is stopped. The connections are
// spread over the URLS, which have commas between them.

import { get } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { autoplay } from "../support/entrants.js";
import { Peer } from "../support/server.js";

const [name, urls, scale] = process.argv.slice(2);
let connections = 0;
const nextUrl = () => urls.split(",").at(connections++ % urls.split(",").length);
const scaled = (count) => Math.ceil(count * scale);
/** All of 127/8 is loopback. A lone abuser connects from this IP address, and each member of a crowd from its own. */
const noisy = "127.2.0.1";
const ownAddress = (index) => `127.3.${index >> 7}.${1 + (index % 128)}`;
const connect = (localAddress) => Peer.connect(null, `${nextUrl()}/ws`, { localAddress });
const guest = async (address) => (await connect(address)).hello({ name: "Guest" });
let lines = 0;
const freshMessage = () => `This is line ${++lines}, and no repeat of an earlier one`;

async function many(count, make) {
  const made = [];
  while (made.length < scaled(count)) {
    const size = Math.min(50, scaled(count) - made.length);
    made.push(...(await Promise.all(Array.from({ length: size }, (_, index) => make(made.length + index)))));
  }
  return made;
}

/** Makes `peer` discard its input unparsed, so that this process can keep up with the server. */
function discardInput(peer) {
  peer.socket._socket.removeAllListeners("data").on("data", () => {});
  return peer;
}

const tell = (peer, type, fields) => peer.socket.send(JSON.stringify({ type, ...fields }));

/** Calls `action` on each of `peers`, round robin, `rate` times a second in total. */
function steadily(peers, rate, action) {
  const began = performance.now();
  let done = 0;
  setInterval(() => {
    for (; done < ((performance.now() - began) * rate) / 1000; done++) action(peers[done % peers.length]);
  }, 2);
}

/** Peers that discard their input cannot answer pings, so they send unsolicited pongs to stay connected. */
function keepAlive(peers) {
  let next = 0;
  setInterval(() => peers[next++ % peers.length].socket.pong(), Math.max(1, 20000 / peers.length));
}

/** Opens `count` connections that discard their input. `open` must return a connection that has said hello. */
async function group(count, open, prepare = () => {}) {
  const peers = await many(count, async (index) => {
    const peer = await open(index);
    await prepare(peer);
    return discardInput(peer);
  });
  keepAlive(peers);
  return peers;
}

/** One guest on many connections. */
async function twins(count, prepare) {
  const { token } = (await guest(noisy)).welcome;
  return group(count, async () => (await connect(noisy)).hello({ token }), prepare);
}

const crowd = (count, prepare) => group(count, (index) => guest(ownAddress(index)), prepare);

async function crowdedRoom() {
  const { room } = await askThenDiscardInput(await guest(noisy), "create");
  return { room, spectators: await crowd(5000, (peer) => peer.must("watch", { room })) };
}

async function askThenDiscardInput(peer, type, fields) {
  const answer = await peer.must(type, fields);
  keepAlive([discardInput(peer)]);
  return answer;
}

async function standingTable() {
  const terms = { bot: "medium", play: false, standing: true, public: true, first: 0 };
  return (await askThenDiscardInput(await guest(noisy), "create", terms)).room;
}

/** Plays as a person on the page would: a move every two seconds or so, and a look at the table between games. */
async function keepPlaying(peer, table) {
  await peer.must("inbox");
  for (;;) {
    await pause(1000 + 2000 * Math.random());
    peer.inbox.length = peer.sent.length = 0;
    const { turn, rows, result } = peer.state;
    if (turn === peer.seat)
      await peer.must("move", { row: rows.findLastIndex(Boolean), take: Math.min(2, rows.findLast(Boolean)) });
    if (result) await Promise.all([peer.must("table", { room: table }), peer.must("rematch")]);
  }
}

const publicRooms = () => crowd(120, (peer) => peer.must("create", { public: true, bot: "easy", first: 0 }));

/** 390 connections, each at just under the rate at which its requests would be refused. */
const flood = async (type, fields, prepare) =>
  steadily(await twins(390, prepare), scaled(390) * 45, (peer) => tell(peer, type, fields));

async function forEver(count, action) {
  await many(count, async () => {
    void (async () => {
      for (;;) await action().catch(() => pause(1));
    })();
  });
}

/** Makes one HTTP request, on a new connection. */
const fetchFrom = (localAddress, path) =>
  new Promise((done, fail) => {
    get(nextUrl() + path, { localAddress, agent: false }, (page) => page.resume().on("end", done)).on("error", fail);
  });

export const noises = {
  chatter: {
    title: "390 connections of one guest, each saying a line a second",
    async start() {
      let room;
      const watchers = await twins(390, async (peer) =>
        peer.must("watch", { room: await (room ??= peer.must("create").then((joined) => joined.room)) }),
      );
      room = await room;
      steadily(watchers, watchers.length, (peer) => tell(peer, "say", { room, text: freshMessage() }));
    },
  },

  heckler: {
    title: "one who connects, says ten lines to 5,000, and hangs up, over and over",
    async start() {
      const { room } = await crowdedRoom();
      const { token } = (await guest(noisy)).welcome;
      await forEver(1, async () => {
        const peer = await (await connect(noisy)).hello({ token });
        await peer.must("watch", { room });
        await Promise.all(Array.from({ length: 10 }, () => peer.ask("say", { text: freshMessage() })));
        peer.socket.close();
      });
    },
  },

  babble: {
    title: "5,000 spectators who say 50 lines a second",
    async start() {
      const { room, spectators } = await crowdedRoom();
      steadily(spectators, 50, (peer) => tell(peer, "say", { room, text: freshMessage() }));
    },
  },

  lists: {
    title: "100 connections, each asking for 45 lists a second",
    async start() {
      await publicRooms();
      const askers = await group(100, () => guest(noisy));
      steadily(askers, askers.length * 45, (peer) => tell(peer, "list"));
    },
  },

  homes: {
    title: "10,000 home pages, with 120 public rooms and ten more each second",
    async start() {
      const hosts = await publicRooms();
      await crowd(10000, (peer) => peer.must("lobby"));
      steadily(hosts, 10, (peer) => tell(peer, "create", { public: true, bot: "easy" }));
    },
  },

  polls: {
    title: "10,000 who ask for the list every 3 s",
    async start() {
      await publicRooms();
      const askers = await crowd(10000);
      steadily(askers, askers.length / 3, (peer) => tell(peer, "list"));
    },
  },

  table: {
    title: "1,000 people who play one table's bot, each with a move every 2 s",
    async start() {
      const table = await standingTable();
      await many(1000, async (index) => {
        const peer = await guest(ownAddress(index));
        await peer.enter("create", { table });
        void keepPlaying(peer, table);
      });
    },
  },

  embedded: {
    title: "5,000 embedded viewers of a table that is being played",
    async start() {
      const room = await standingTable();
      const onlooker = async (index) => (await connect(ownAddress(index))).hello({ anonymous: true });
      await group(5000, onlooker, (peer) => peer.must("watch", { room }));
      const player = await guest(noisy);
      await player.enter("join", { room });
      void keepPlaying(player, room);
    },
  },

  history: { title: "a flood of `history`", start: () => flood("history") },
  inboxes: { title: "a flood of `inbox`", start: () => flood("inbox") },

  creates: {
    title: "a flood of rooms opened and closed",
    start: () =>
      forEver(100, async () => {
        const peer = await guest(noisy);
        for (;;) {
          peer.inbox.length = peer.sent.length = 0;
          await peer.ask("create", { public: true, bot: "perfect", first: 1, rules: { rows: Array(12).fill(99) } });
          await peer.ask("close");
        }
      }),
  },

  who: {
    title: "a flood of `who` in a room of 5,000",
    async start() {
      const { room } = await crowdedRoom();
      await flood("who", { room }, (peer) => peer.must("watch", { room }));
    },
  },

  analysis: {
    title: "a flood of `analysis` of a long game",
    async start() {
      const [ada, ben] = [await guest(ownAddress(0)), await guest(ownAddress(1))];
      const rows = Array(12).fill(scaled(30));
      const { room } = await ada.enter("create", { first: 0, rules: { rows } });
      await ben.enter("join", { room });
      for (let ply = 0; ply < 12 * rows[0]; ply++) await (ply % 2 ? ben : ada).must("move", { row: ply % 12, take: 1 });
      await flood("analysis", { room, game: 1 });
    },
  },

  standings: {
    title: "a flood of `standings` of 2,000 entrants",
    async start() {
      const terms = { title: "Bench", system: "arena", minutes: 10 };
      const { tournament } = await askThenDiscardInput(await guest(noisy), "open_tournament", terms);
      await crowd(2000, (peer) => peer.must("enter", { tournament }));
      await flood("standings", { tournament });
    },
  },

  arena: {
    title: "an arena of 2,000, each with a move every 2 s",
    lengthFactor: 4, // Long enough for matches to end, and for the next to be drawn.
    async start() {
      const organiser = await guest(noisy);
      const terms = { title: "Bench", system: "arena", minutes: 10, break_ms: 1000 };
      const { tournament } = await organiser.must("open_tournament", terms);
      await many(2000, async (index) => {
        const peer = autoplay(await guest(ownAddress(index)), 500, 1000);
        await peer.must("enter", { tournament });
        peer.inbox.push = peer.sent.push = () => 0;
        const [receive] = peer.socket.listeners("message"); // Parsing the standings would take most of this core.
        peer.socket.off("message", receive).on("message", (frame) => frame.length > 5000 || receive(frame));
      });
      await askThenDiscardInput(organiser, "start", { tournament });
    },
  },

  stalled: {
    title: "395 connections of one address that stop reading, while 110 of them chat",
    lengthFactor: 10, // The readers' own buffers have to fill first.
    async start() {
      const { room } = await askThenDiscardInput(await guest(ownAddress(0)), "create");
      const tokens = await many(110, async () => {
        const peer = await guest(noisy);
        peer.socket.close();
        return peer.welcome.token;
      });
      let opened = 0;
      await forEver(395, async () => {
        const peer = await (await connect(noisy)).hello({ token: tokens[opened++ % tokens.length] });
        await peer.must("watch", { room });
        peer.socket.pause();
        for (await pause(3600 * Math.random()); !peer.closeCode; await pause(3600))
          tell(peer, "say", { room, text: `${++lines} ${"🙂".repeat(290)}` });
      });
    },
  },

  cards: {
    title: "a flood of cards, feeds and lists of games, from 100 addresses",
    async start() {
      const paths = ["/api/games"];
      await many(500, async (index) => {
        const peer = await guest(ownAddress(index));
        const rows = Array.from({ length: 12 }, () => 1 + Math.floor(99 * Math.random()));
        const { room } = await peer.enter("create", { public: true, bot: "easy", first: 0, rules: { rows } });
        await peer.must("resign");
        paths.push(`/r/${room}/card.png`, `/r/${room}/feed.atom`, "/api/games");
      });
      await forEver(100, () => fetchFrom(ownAddress(lines % 100), paths[lines++ % paths.length]));
    },
  },

  pages: {
    title: "a flood of HTTP requests, each on a new connection",
    start: () =>
      forEver(100, () => fetchFrom(noisy, lines++ % 2 ? "/main.js" : `/qr.svg?link=http://localhost/r/K7QM2XPD`)),
  },
};

export const noiseProgram = fileURLToPath(import.meta.url);
if (process.argv[1] === noiseProgram) {
  await noises[name].start();
  console.log("ready");
}
