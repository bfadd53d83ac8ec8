// The page on a phone: signing in, reports, sanctions and announcements.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { checkAccessibility, control, launch, press, shows, visit } from "../support/browser.js";
import { until } from "../support/processes.js";
import { key, keyFile, Server } from "../support/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const tokenOf = (page) => until(() => page.evaluate(() => localStorage.getItem("/token")));
const nameOn = (page) => page.getByLabel("Your name").inputValue();
const lacks = (page, text) => page.getByText(text).waitFor({ state: "detached" });

/** A server, its operator, and a phone with a second connection of the same player. */
async function setUp(t, path = "/#you", flags = []) {
  const server = await Server.start(t, ["--operator-key-file", keyFile(t), ...flags]);
  const op = await server.guest("Op");
  await op.must("operate", { key });
  const page = await visit(t, browser, server.url + path, phone);
  const twin = await (await server.connect()).hello({ token: await tokenOf(page) });
  return { server, op, page, twin, player: twin.welcome.player.id };
}

async function signIn(page, code) {
  await page.getByLabel("A code from another device").fill(code);
  await press(page, "Sign in");
}

/** Presses a button and confirms. The page ignores a confirmation that could be a double click, so this retries. */
async function confirm(page, label, question) {
  await press(page, label);
  const asking = page.getByRole("button", { name: question });
  await until(() => asking.evaluateAll((found) => (found[0]?.click(), found.length === 0)));
}

/** Waits until all of an element is on the screen, with nothing over its middle. */
const inView = (element, beforeEachLook) =>
  until(async () => {
    await beforeEachLook?.();
    return element.evaluate((each) => {
      const { top, bottom, left, right } = each.getBoundingClientRect();
      const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return top >= 0 && bottom <= innerHeight && each.contains(uppermost);
    });
  });

test("a wrong code gets an error that stays in view", async (t) => {
  const { server, page } = await setUp(t);
  for (const [code, error] of [
    ["ABCDE-12345", "wrong, used or expired"],
    ["7K0M2X-1PD9QR-S4TV5W-Y6Z8A3-BCDEFG-H01JK", "not a whole code"],
    ["7K0M2X-1PD9QR-S4TV5W-Y6Z8A3-BCDEFG-H01JKN", "mistyped, or was signed out"],
  ]) {
    await signIn(page, code);
    await inView(page.getByText(error));
  }
  await server.restart();
  await press(page, "Get a code");
  await shows(page, "It works once");
  await shows(page, "mistyped, or was signed out");
  await checkAccessibility(page);
});

test("both kinds of code appear in view, and neither cancels the other", async (t) => {
  const { server, page, twin } = await setUp(t);
  await twin.must("rename", { name: "Ada" });
  const codes = [];
  for (const label of ["Get a code", "Get a recovery code"]) {
    await control(page, label).evaluate((button) => (button.scrollIntoView({ block: "end" }), button.click()));
    const code = page.locator(".code").nth(codes.length);
    await inView(code);
    codes.push(await code.textContent());
  }
  for (const typed of [`Nim secret ${codes[1].replace(/0/g, "O").replace(/1/g, "I")}`, codes[0]]) {
    const other = await visit(t, browser, `${server.url}/#you`);
    await signIn(other, typed);
    await until(async () => (await nameOn(other)) === "Ada");
  }
});

test("signing others out asks before it cancels a recovery code, and offers a new one", async (t) => {
  const { server, page } = await setUp(t);
  await press(page, "Sign other devices out");
  await shows(page, "No other device was signed in");
  await press(page, "Get a recovery code");
  const token = (await page.locator(".code").textContent()).replace(/-/g, "");
  const greeting = async () => (await (await server.connect()).ask("hello", { protocol: 1, token })).type;
  await press(page, "Sign other devices out");
  await inView(page.getByText("cancels every recovery code"));
  assert.equal(await greeting(), "welcome");
  await press(page, "Sign out, and cancel the codes");
  await press(page, "Get a new recovery code");
  await inView(page.locator(".code"));
  assert.equal(await greeting(), "error");
});

test("editing a sign-in code cancels the confirmation that was asked for the old code", async (t) => {
  const { page, twin } = await setUp(t);
  await twin.enter("create", { bot: "easy" });
  await signIn(page, "ABCDE-12345");
  await shows(page, "Sign in anyway");
  await page.getByLabel("A code from another device").fill("ABCDE-12346");
  await lacks(page, "Sign in anyway");
});

test("a deletion on another device is shown as a deletion, not a pardon, and cannot be switched back to", async (t) => {
  const { op, page, twin, player } = await setUp(t);
  await op.must("sanction", { player, kind: "mute", reason: "Spam" });
  await shows(page, "The operator has muted you: Spam");
  await twin.must("delete_identity");
  await shows(page, "Your identity is deleted");
  await page.getByLabel("Your name").waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /operator has|Switch back/);
});

test("switching back to an identity that no longer works shows an error, and creates no new guest", async (t) => {
  const { server, page, twin } = await setUp(t);
  await signIn(page, (await (await server.guest("Ben")).must("link")).code);
  await until(async () => (await nameOn(page)) === "Ben");
  const token = await tokenOf(page);
  await twin.must("delete_identity");
  await press(page, "Switch back");
  await shows(page, "can no longer sign in as them");
  await page.reload();
  assert.deepEqual([await nameOn(page), await tokenOf(page)], ["Ben", token]);
  assert.equal(await control(page, "Switch back").count(), 0);
});

test("a banned player is told so on every screen, and then of the pardon", async (t) => {
  const { server, op, page, twin, player } = await setUp(t);
  await twin.enter("create", { bot: "easy", first: 0 });
  await page.goto(`${server.url}/r/${twin.room}`);
  await shows(page, "Your move");
  await op.must("sanction", { player, kind: "ban", reason: "Abuse", for_ms: 86400000, address_for_ms: 86400000 });
  await shows(page, "You are banned");
  await lacks(page, "Your move");
  for (const screen of ["You", "Games", "TV", "Marienbad"]) {
    await press(page, screen);
    await shows(page, "The operator has banned you for 24 hr: Abuse");
  }
  await checkAccessibility(page);
  const newcomer = await visit(t, browser, `${server.url}/#you`, phone);
  await shows(newcomer, "New guests cannot come in from here");
  await signIn(newcomer, (await op.must("link")).code);
  await until(async () => (await nameOn(newcomer)) === "Op");
  await op.must("pardon", { player });
  await shows(page, "You are no longer banned.");
  await shows(page, "Play the bot");
  await lacks(page, "has banned you");
});

test("someone who was renamed while away is told, even once the sanction has ended", async (t) => {
  const { server, op, page, twin, player } = await setUp(t);
  for (const [sanction, told] of [
    [{}, /changed your name to Guest \w+, and locked it: Insult/],
    [{ for_ms: 1 }, /Your name was changed to Guest \w+ while you were away/],
  ]) {
    await op.must("pardon", { player });
    await twin.must("rename", { name: "Rude" });
    await page.reload();
    await until(async () => (await nameOn(page)) === "Rude");
    await page.goto("about:blank");
    await op.must("sanction", { player, kind: "rename", reason: "Insult", ...sanction });
    await page.goto(`${server.url}/#you`);
    await shows(page, told);
  }
});

test("a report names the room where its subject spoke, and carries that chat even if they close it", async (t) => {
  const { server, op, page } = await setUp(t);
  const [sam, vera] = [await server.guest("Sam"), await server.guest("Vera")];
  for (const [host, text] of [
    [sam, "an insult"],
    [vera, "my phone is 555 0100"],
  ]) {
    await host.enter("create");
    await host.must("say", { text });
    await page.goto(`${server.url}/r/${host.room}`);
    await shows(page, text);
  }
  await page.goto(`${server.url}/p/${sam.welcome.player.id}`);
  await page.getByText("Report them").click();
  await shows(page, `chat of room ${sam.room.slice(0, 4)}-${sam.room.slice(4)}`);
  await sam.must("close");
  await page.getByLabel("What did they do?").fill("Rude");
  await press(page, "Send the report");
  await shows(page, "went with it");
  assert.deepEqual(
    (await op.must("reports")).reports[0].chat.map(({ text }) => text),
    ["an insult"],
  );
});

test("an announcement covers nothing, outlasts other banners, and stays dismissed until it is made again", async (t) => {
  const { server, op, page, twin, player } = await setUp(t);
  const text = "The server restarts at six. ".repeat(10).trim();
  await op.must("announce", { text });
  await twin.enter("create", { bot: "easy", first: 0 });
  await page.goto(`${server.url}/r/${twin.room}`);
  await shows(page, text);
  await inView(page.getByText("Your move"));
  await page.goto(`${server.url}/#you`);
  for (const name of ["Ben", "Cy"]) {
    await (await server.guest(name)).enter("create", { opponent: player });
    await shows(page, `${name}\u2069 challenges you`);
  }
  await inView(control(page, "Delete my identity"), () => page.evaluate(() => scrollTo(0, 1e6)));
  await page.locator("p", { hasText: text }).getByLabel("Dismiss").click();
  await page.reload();
  await shows(page, "challenges you");
  assert.equal(await page.getByText(text).count(), 0);
  await op.must("announce", { text });
  await shows(page, text);
});

test("a replay's Next button stays where it is", async (t) => {
  const server = await Server.start(t);
  const [ada, ben] = await server.game({ rules: { rows: [2, 3] } });
  await ada.must("rename", { name: "Wilhelmina Wolkenstein" });
  for (const [mover, row, take] of [
    [ada, 0, 1],
    [ben, 1, 1],
    [ada, 1, 2],
    [ben, 0, 1],
  ])
    await mover.move(row, take);
  const page = await visit(t, browser, `${server.url}/g/${ada.room}/1`, phone);
  await press(page, "Analyse");
  const place = () => control(page, "Next").evaluate((button) => button.getBoundingClientRect().top + scrollY);
  const start = await place();
  for (let ply = 0; ply < 4; ply++) {
    await press(page, "Next");
    assert.equal(await place(), start);
  }
});

test("a claim that would abort the game is labelled as an abort", async (t) => {
  const { server, page, twin } = await setUp(t, "/#you", ["--claim-after", "0"]);
  const ben = await server.guest("Ben");
  await ben.enter("create");
  await ben.must("watch", { room: ben.room, away: true });
  await twin.enter("join", { room: ben.room });
  await page.goto(`${server.url}/r/${ben.room}`);
  await press(page, "Abort the game");
  await shows(page, "The game was aborted");
});

async function openDesk(t, server) {
  const desk = await visit(t, browser, `${server.url}/admin`, phone);
  for (const typed of ["wrong", key]) {
    await desk.getByLabel("The operator's key").fill(typed);
    await press(desk, "Open");
    await shows(desk, typed === key ? "Reports" : "That is not the operator's key.");
  }
  assert.equal(await desk.getByText("not the operator's key").count(), 0);
  return desk;
}

test("the operator's page stays up to date through a pardon, a deletion, the last report and a new key", async (t) => {
  const { server, op, twin, player } = await setUp(t);
  await op.must("sanction", { player, kind: "mute", reason: "Spam" });
  await op.must("announce", { text: "Back soon" });
  const desk = await openDesk(t, server);
  await press(desk, "Announce");
  await shows(desk, "Announced now: Back soon");
  await press(desk, "People");
  const line = desk.locator("summary", { hasText: player }).last();
  await line.click();
  await desk.getByLabel("Reason").fill("More spam");
  await press(desk, "Mute");
  await shows(desk, /In force: .*More spam/);
  await press(desk, "Pardon");
  await shows(desk, "No sanction is in force");
  assert.doesNotMatch(await line.textContent(), /mute/);
  assert.equal((await op.must("actions")).actions[0].why, "");

  await op.must("report", { player, reason: "Spam" });
  await twin.must("delete_identity");
  await press(desk, "Reports");
  await shows(desk, "identity has been deleted since");
  await confirm(desk, "Dismiss the report", "Really delete it");
  await shows(desk, "No report is waiting.");
  server.flags = ["--operator-key-file", keyFile(t, "another key, just as long")];
  await server.restart();
  await shows(desk, "no longer accepts the key");
});

test("the operator retitles and hides a finished tournament, from the page and from a terminal", async (t) => {
  const { server, op, twin } = await setUp(t);
  const terms = { title: "Rude", system: "arena", minutes: 1, public: true };
  const { tournament } = await twin.must("open_tournament", terms);
  await twin.must("stop", { tournament });
  const listed = async () => (await op.must("tournaments")).tournaments.map(({ title }) => title);
  const desk = await openDesk(t, server);
  await press(desk, "Tournaments");
  await desk.getByText("Rude").click();
  await desk.getByLabel("Its title").fill("Polite");
  await press(desk, "Retitle");
  await desk.locator("summary", { hasText: "Polite" }).waitFor();
  await checkAccessibility(desk);
  await confirm(desk, "Hide", "Really hide");
  await shows(desk, "not listed");
  assert.deepEqual(await listed(), []);
  for (const words of [
    ["unhide", tournament],
    ["retitle", tournament, "Club", "night", "--reason", "Asked", "for"],
  ]) {
    const client = server.client(["admin", "--key-file", keyFile(t), ...words]);
    assert.equal(await client.status(), 0, client.stderr);
  }
  assert.deepEqual(await listed(), ["Club night"]);
  assert.equal((await op.must("actions")).actions[0].why, "Asked for");
});
