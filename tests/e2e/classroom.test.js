// A teacher and a class: the organiser's tools, sleeping phones and the wall, in both clients and on several nodes.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { checkAccessibility, control, launch, press, shows, visit } from "../support/browser.js";
import { startCluster } from "../support/engines.js";
import { autoplay } from "../support/entrants.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { sleepingPhone } from "../support/sleeping-phone.js";
import { screen } from "../support/terminal.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Whoever starts from 2-3 can win, and throws that away by emptying the longest row, as `autoplay` does. */
const swiss = { title: "Class", system: "swiss", rounds: 1, rules: { rows: [2, 3] }, no_clock: true, break_ms: 0 };

/** Presses a button that asks for a second press. */
async function confirm(page, label, question) {
  await press(page, label);
  await until(async () => {
    await control(page, question)
      .click({ timeout: 200 })
      .catch(() => undefined);
    return (await control(page, question).count()) === 0;
  });
}

async function enterAll(server, tournament, count, prepare = (peer) => peer) {
  const peers = [];
  for (let number = 1; number <= count; number++) {
    peers.push(prepare(await server.guest(`Pupil ${number}`)));
    await peers.at(-1).must("enter", { tournament });
  }
  return peers;
}

async function openOnPage(t, server, options) {
  const teacher = await visit(t, browser, `${server.url}/#tournaments`, options);
  await teacher.getByLabel("Format").selectOption("Swiss, 3 rounds");
  await teacher.getByLabel("Board").selectOption("Other rows…");
  await teacher.getByLabel("Rows").last().fill("2 3");
  await teacher.getByLabel("Clock for each game").selectOption("No clock");
  await press(teacher, "Open it");
  await teacher.waitForURL(/\/t\//);
  return [teacher, teacher.url().slice(-8)];
}

test("pages: a Swiss waits for a locked phone, whose owner is then renamed, pauses and is removed", async (t) => {
  const server = await Server.start(t);
  const [teacher, tournament] = await openOnPage(t, server);
  await teacher.getByText("Change the terms").click();
  await teacher.getByLabel("Board").selectOption("1-3-5-7");
  await teacher.getByLabel("Allow chat").uncheck();
  await checkAccessibility(teacher);
  await press(teacher, "Save");
  const { page: pupil, lock, unlock } = await sleepingPhone(t, browser, server, `/t/${tournament}`);
  await shows(pupil, "1-3-5-7 · last stick loses · no clock · no chat");
  await pupil.getByLabel("Your name").fill("poo");
  await press(pupil, "Enter");
  await enterAll(server, tournament, 1);
  await shows(teacher, "2 entered, 2 connected");

  await lock();
  await shows(teacher, "2 entered, 1 connected");
  await press(teacher, "Start");
  await shows(teacher, /Waiting for .poo. to come back\. Otherwise the tournament ends in 1[45]:/);
  await unlock();
  await shows(pupil, "Round 1 of 3");
  await shows(pupil, "The organiser has turned chat off.");
  await press(pupil, "Pause after this match");
  await control(pupil, "Play on after this match").waitFor();

  await press(teacher, "poo");
  await teacher.getByLabel("Their name in this tournament").fill("Ada L");
  await press(teacher, "Rename");
  await pupil.locator(".seats").getByText("Ada L").waitFor();
  await checkAccessibility(teacher);
  await confirm(teacher, "Remove", "Really remove?");
  await shows(pupil, "The organiser has ended the match");
  await shows(pupil, "The organiser has removed you from this tournament.");
  assert.equal(await control(pupil, "Enter").count(), 0);
});

test("pages: the organiser opens a pupil's game at its mistake, and exports the games", async (t) => {
  const server = await Server.start(t);
  const [teacher, tournament] = await openOnPage(t, server);
  await enterAll(server, tournament, 2, autoplay);
  await press(teacher, "Start");
  await shows(teacher, "Finished");
  await press(teacher, "Pupil 2");
  await shows(teacher, "1 point · 2 mistakes");
  await press(teacher, "Move 1");
  await teacher.getByRole("status").getByText("A mistake: taking 1 from row 2 would have won.").waitFor();

  const csv = async (path) => (await (await server.get(`/api/tournaments/${tournament}${path}`)).text()).split("\r\n");
  assert.match((await csv(".csv"))[0], /,id,mistakes$/);
  assert.match((await csv(".csv"))[1], /,p\w+,2$/);
  assert.match(
    (await csv("/games.csv"))[1],
    /^1,"\w+",1,("Pupil \d"),"p\w+",1,1,"Pupil \d","p\w+",1,1,\1,last_item,"rows of 2, 3","3 from row 2, 2 from row 1"$/,
  );
});

/** What of the wall lies outside the screen, or outside its own part of the wall. */
const overflowing = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(".wall :is(tr, .roll li, img, .podium li, .board, button, .button)")]
      .filter((each) => {
        const [box, part] = [each, each.closest(".wall > *")].map((element) => element.getBoundingClientRect());
        return box.width > 0 && (box.right > part.right + 2 || box.bottom > Math.min(part.bottom + 2, innerHeight));
      })
      .map((each) => each.outerHTML),
  );

for (const count of [4, 60]) {
  test(`the wall of ${count} entrants fills the screen, and shows every row up to date`, async (t) => {
    const server = await Server.start(t, ["--no-rate-limits", "--public-url", "https://nim.example.org"]);
    const teacher = await server.guest("Teacher");
    const { tournament } = await teacher.must("open_tournament", swiss);
    await enterAll(server, tournament, count, autoplay);
    const prepare = (context) => context.clock.install();
    const wall = await visit(t, browser, `${server.url}/t/${tournament}#wall`, { prepare });
    const checkSizes = async (check) => {
      for (const [width, height] of [
        [1024, 768],
        [1280, 720],
        [1920, 1080],
      ]) {
        await wall.setViewportSize({ width, height });
        assert.deepEqual(await overflowing(wall), []);
        await check(height);
      }
    };
    await shows(wall, `${count} entered, ${count} connected`);
    await shows(wall, `nim.example.org/t/${tournament}`);
    await checkSizes(async (height) => assert.ok((await wall.getByAltText("QR").boundingBox()).height > height * 0.45));

    await teacher.must("start", { tournament });
    await shows(wall, "Finished");
    await checkSizes(async (height) => assert.ok((await wall.locator("table").boundingBox()).height > height * 0.6));
    const finished = new Set();
    await until(async () => {
      for (const row of await wall.locator("tbody tr").allInnerTexts())
        if (/Pupil \d+\s+1\s+1\s+2$/.test(row.trim())) finished.add(/Pupil \d+/.exec(row)[0]);
      await wall.clock.fastForward(2000);
      return finished.size === count;
    });
    await checkAccessibility(wall);
  });
}

test("the wall shows errors and a lost connection, and offers an organiser their game instead of leaving", async (t) => {
  const server = await Server.start(t);
  const [teacher, tournament] = await openOnPage(t, server, { viewport: { width: 1024, height: 768 } });
  const isOnTop = (text) =>
    teacher.getByText(text).evaluate((element) => {
      const { top } = element.getBoundingClientRect();
      return top < innerHeight && top >= document.querySelector(".wall").getBoundingClientRect().bottom - 1;
    });
  await press(teacher, "Enter too");
  await control(teacher, "Pause").waitFor();
  await press(teacher, "Show on the wall");
  await teacher.locator(".wall").waitFor();
  await press(teacher, "Start");
  await until(() => isOnTop("A Swiss needs two entrants"));
  await server.process.stop();
  await shows(teacher, "This screen is not connected");
  await server.restart();
  await shows(teacher, "1 entered, 1 connected");

  await enterAll(server, tournament, 1);
  await press(teacher, "Start");
  await until(() => isOnTop("has begun"));
  assert.match(teacher.url(), /#wall$/);
  await press(teacher, "Go to the game");
  await press(teacher, "Standings");
  await press(teacher, "Show on the wall");
  await teacher.locator(".wall").waitFor();
  await confirm(teacher, "Stop", "Really end it?");
  await confirm(teacher, "End the last matches", "Really end them now?");
  await shows(teacher, "Finished");
  await press(teacher, "Leave the wall");
  await control(teacher, "All games").waitFor();
});

test("terminals: an organiser edits, renames, ends a match and opens a mistake; an entrant pauses", async (t) => {
  const server = await Server.start(t);
  const flags = ["--swiss", "2", "--rows", "1,3,5,7", "--no-clock", "--no-chat", "--break", "0"];
  const teacher = screen(t, server, ["--name", "Teacher", "tournament", "open", ...flags]);
  const [, code] = await teacher.shows(/Tournament (\w{4}-\w{4})/);
  const tournament = code.replace("-", "");
  await teacher.answer(/no clock, 1-3-5-7, last loses, no chat/, "edit");
  await teacher.press(/Change the tournament/, "Enter");
  await teacher.answer(/Change its terms[^]*Show the invitation[^]*\[not started\]/, "title Class 4B");
  const ada = screen(t, server, ["--name", "Ada", "join", code]);
  const [ben] = await enterAll(server, tournament, 1, autoplay);
  await teacher.answer(/Class 4B[^]*Ada/, "rename pupil 1: Ben");
  await teacher.answer(/is now Ben/, "start");
  await ada.answer(/round 1 of 2[^]*Ben[^]*your move>/, "1 1");
  await ada.answer(/Ada +1 from 1[^]*Ben +\d from[^]*your move>/, "pause");
  await ada.shows(/You will be paused after/);
  await teacher.answer(/playing/, "forfeit Ada");
  await ada.shows(/You are paused/);
  await teacher.answer(/Ben wins the tournament/, "games");
  await teacher.press(/Games, newest first[^]*mistakes? at move/, "Enter");
  await teacher.press(/threw the win away/, "q");
  await teacher.press(/Games, newest first/, "Escape");
  await teacher.shows(/Ben wins the tournament/);
  assert.equal(ben.state.match.forfeiter, 1 - ben.seat);

  const exported = server.client(["tournament", "games", code, "--player", "ben", "--csv"]);
  assert.equal(await exported.status(), 0, exported.stderr);
  assert.equal(
    exported.stdout.replace("\uFEFF", ""),
    await (await server.get(`/api/tournaments/${tournament}/games.csv`)).text(),
  );
});

test("the organiser's decisions reach matches on other nodes, also after the leader has died", async (t) => {
  const { nodes } = await startCluster(t);
  const epoch = (node) => Number([...node.process.stderr.matchAll(/as node (\d+)/g)].at(-1)[1]);
  const [leader, survivor] = nodes.toSorted((one, another) => epoch(one) - epoch(another));
  const teacher = await survivor.guest("Teacher");
  const { tournament } = await teacher.must("open_tournament", swiss);
  const pupils = await enterAll(survivor, tournament, 6);
  await teacher.must("start", { tournament });
  for (const pupil of pupils) await pupil.sees(({ turn }) => turn !== null);
  await teacher.must("edit_tournament", { tournament, chat: false });
  for (const { welcome } of pupils)
    await teacher.must("rename_entrant", { tournament, player: welcome.player.id, name: "Renamed" });
  for (const pupil of pupils)
    await pupil.sees(({ players, chat_off: isOff }) => isOff && players.every(({ name }) => name === "Renamed"));

  await leader.restart("SIGKILL");
  await until(async () => (await teacher.ask("stop", { tournament, now: true })).type === "ok");
  for (const pupil of pupils) await pupil.sees(({ match }) => match.ended_by_organiser);
  await teacher.hears("standings", ({ status }) => status === "finished");
});
