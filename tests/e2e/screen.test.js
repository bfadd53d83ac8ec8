// The terminal client's full screen, in tmux.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { output, program, repository, scratch, until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { fullScreen, screen, terminal } from "../support/terminal.js";

test("a game by arrows, digits, the mouse and typing, whose result and link stay on screen after exit", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, ["--name", "Ada", "host", "--first", "me", "--clock", "5m+3s"]);
  const [, room] = await ada.shows(/Room code: (\S+)/);
  await ada.shows(/Waiting for an opponent/);
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await ada.shows(/> Ada \(you\) 5:00 +0-0 +Ben 5:00/);
  await until(() => ada.fact("pane_title") === "Your move - Marienbad" && ada.fact("window_bell_flag") === "1");
  for (const key of ["Up", "Left", "Left"]) ada.key(key);
  await ada.shows(/│ {3}\/ {3}\/ {3}\/[^]*Take 3 from row 4\?[^]*Esc cancels$/);
  assert.equal(ben.state.ply, 0);
  ada.key("Enter");
  await ada.shows(/Ben 4:5\d/);
  await ben.move(3, 4);
  await ada.answer(/your move>/, "3");
  await ada.shows(/Take 1 from row 3\?/);
  await ada.click(" 3  (5)", 20);
  await ada.shows(/Take [2-5] from row 3\?/);
  await ada.click(" 3  (5)");
  await ada.shows(/Take 5 from row 3\?/);
  await ada.click(" 3  (5)");
  await ben.move(0, 1);
  await ada.answer(/your move>/, "resing");
  await ada.press(/Did you mean resign\?[^]*> resing/, "BSpace", "BSpace", "Tab", "Enter");
  await ada.answer(/Really resign\?/, "n");
  await ada.answer(/your move>/, "/say hé 世界");
  await ben.hears("chat", ({ text }) => text === "hé 世界");
  ada.type("2-2");
  await ada.shows(/Take 2 from row 2\?/);
  ada.key("Enter");
  await ben.move(1, 1);
  await ada.shows(/Ada wins/);
  ada.type("quit\r");
  await ada.shows(/Ada wins.*\nLink: http.*\nended with 0/);
});

test("a signal leaves the terminal as it was, with the result and the link", async (t) => {
  const server = await Server.start(t);
  const shell = screen(
    t,
    server,
    ["--norc"],
    ["PS1=ready$ ", `PATH=${dirname(program("marienbad"))}:${process.env.PATH}`],
    ["bash"],
  );
  await shell.answer(/ready\$/, "was=$(stty -g); marienbad host --bot easy --first me --rows 1");
  await shell.shows(/your move>/);
  shell.key("C-z");
  await shell.shows(/Stopped/);
  await shell.answer(/ready\$$/, "fg");
  await shell.answer(/your move>/, "1 1");
  await shell.shows(/wins/);
  shell.key("C-c");
  await shell.answer(/wins.*\nLink: http.*\/g\/\w+\/1\n[^]*ready\$$/, '[ "$(stty -g)" = "$was" ] && echo same-$?');
  await shell.shows(/same-0/);
  assert.deepEqual(
    ["alternate_on", "mouse_any_flag"].map((flag) => shell.fact(flag)),
    ["0", "0"],
  );
});

test("the largest board and the widest names fit, at any size and without colour", async (t) => {
  const server = await Server.start(t);
  const rows = Array(12).fill(99).join();
  const ada = screen(
    t,
    server,
    ["--name", "世".repeat(32), "host", "--bot", "easy", "--first", "me", "--rows", rows],
    ["NO_COLOR=1"],
  );
  await ada.shows(/> You +0 - 0 +Easy bot\n+ +1 +\(99\)[^]* 12 +\(99\)[^]*Your move[^]*help {3}quit$/);
  assert.doesNotMatch(ada.screen("-e"), /\[3\dm/);
  ada.type("hint\r");
  await ada.shows(/ 12 +\(99\)[^]*Against perfect play/);
  for (const [x, y] of [
    [12, 4],
    [1, 1],
    [130, 45],
  ])
    ada.resize(x, y);
  await ada.shows(/\(99\) +│{99}\n/);
  ada.resize(40, 15);
  await ada.shows(/ 1 \(99\) \|+\+ +7 \(99\) \|+\+\n[^]* 12 \(99\)[^]*Your move/);
  ada.resize(130, 45);
  await ada.answer(/your move>/, "help");
  await ada.shows(/leave the room; your seat in a game is kept/);
});

test("a crash leaves the terminal as it was, on the full screen and with --plain", async (t) => {
  const server = await Server.start(t);
  for (const [flag, signal] of [
    ["", "SIGSEGV"],
    ["", "SIGABRT"],
    ["--plain", "SIGSEGV"],
  ]) {
    // Unlike an interactive shell, this shell does not restore the terminal's modes itself.
    const pidFile = join(scratch(t), "pid");
    const client = `sh -c 'echo $$ > ${pidFile}; exec "$0" ${flag} host --bot easy --first me' ${program("marienbad")}`;
    const script = `ulimit -c 0; was=$(stty -g); ${client}; [ "$(stty -g)" = "$was" ]`;
    const pane = screen(t, server, [], [], ["sh", "-c", script]);
    await pane.shows(/your move>/);
    process.kill(Number(readFileSync(pidFile, "utf8")), signal);
    assert.equal((await pane.shows(/ended with (\d+)/))[1], "0");
    for (const mode of ["alternate_on", "mouse_any_flag", "keypad_cursor_flag"])
      assert.equal(pane.fact(mode), "0", mode);
  }
});

test("a mistyped subcommand gets a suggestion, and a recovery code makes a new device the same player", async (t) => {
  const server = await Server.start(t);
  await server.client(["hots"]).prints(/Did you mean host\?/);
  const [line] = await server.client(["--name", "Ada", "recovery-code"]).prints(/Your recovery code is .*\n/);
  for (const pasted of [line, line.toLowerCase(), line.replace("is", "secret").replace(/0/g, "O").replace(/1/g, "l")]) {
    await server.client(["link", pasted], { env: { XDG_STATE_HOME: scratch(t) } }).prints(/This device is now Ada/);
  }
});

test("signing others out asks first at a terminal, since it cancels recovery codes", async (t) => {
  const server = await Server.start(t);
  const [line] = await server.client(["--name", "Ada", "recovery-code"]).prints(/Your recovery code is .*\n/);
  const recover = () => server.client(["link", line], { env: { XDG_STATE_HOME: scratch(t) } });
  for (const [answer, outcome] of [
    ["n", /This device is now Ada/],
    ["y", /That recovery code is mistyped, or was signed out/],
  ]) {
    const ada = terminal(t, server, ["--name", "Ada", "sign-out-others"]);
    await ada.answer(/recovery code that you have saved stops working/, answer);
    await ada.shows(/ended with/);
    await recover().prints(outcome);
  }
});

test("bash, zsh and fish complete subcommands and their flags", async (t) => {
  const file = (shell) => join(repository, `packaging/completion.${shell}`);
  const PATH = `${dirname(program("marienbad"))}:${process.env.PATH}`;
  const folder = scratch(t);
  symlinkSync(file("zsh"), join(folder, "_marienbad"));
  const fish = await output(t, "fish", ["-c", `source ${file("fish")}; complete -C 'marienbad admin ban --addr'`], {
    env: { PATH, HOME: folder },
  });
  assert.equal(fish.trim(), "--address-for");
  for (const [command, setUp] of [
    [["bash", "--norc"], `source ${file("bash")}`],
    [["zsh", "-f"], `fpath+=(${folder}); autoload compinit; compinit -u -D`],
  ]) {
    const shell = terminal(t, { url: "" }, [], [`PATH=${PATH}`], command);
    shell.type(`${setUp}; echo set-$?\r`);
    await shell.shows(/set-0/);
    shell.type("marienbad tourn\top\t--roun\t");
    await shell.shows(/marienbad tournament open --rounds/);
  }
});

test("the full screen counts down to a deadline, and tells of what happened while the client was closed", async (t) => {
  const server = await Server.start(t);
  const ben = await server.guest("Ben");
  await ben.enter("create", { first: 1, clock: { initial_ms: 600000 } });
  const ada = terminal(t, server, ["--name", "Ada", "join", ben.room], [fullScreen]);
  await ada.shows(/Make the first move within 1:5\d/);
  ada.type("quit\r");
  await ada.shows(/ended with 0/);

  const lobby = terminal(t, server, ["--name", "Ada"], [fullScreen]);
  await lobby.shows(/It is your move against Ben\. Go back within 0:\d\d, or you can lose it\. Type go/);
  lobby.key("C-d");
  await lobby.shows(/ended with 0/);
  await ben.must("resign");
  await server.client(["--name", "Ada", "inbox"]).prints(/You won against Ben\. Ben resigned\./);
  await until(
    async () => (await server.client(["--name", "Ada", "inbox"]).prints(/Nothing needs you|You won/))[0] !== "You won",
  );
});

/** Ada on the full screen, to move against Ben. */
async function seated(t, variables = [], fields = {}, open = screen) {
  const server = await Server.start(t);
  const ben = await server.guest("Ben");
  await ben.enter("create", { first: 1, ...fields });
  const ada = open(t, server, ["--name", "Ada", "join", ben.room], variables);
  await ada.shows(/your move>/);
  const said = () => ben.all("chat").map(({ text }) => text);
  return { server, ada, ben, said };
}

test("what is typed is chat, and a slip of a move or a command stays in the line with a hint", async (t) => {
  const { ada, ben, said } = await seated(t);
  ada.type("gg\rback in a minute\r");
  await ada.shows(/<Ada> gg[^]*<Ada> back in a minute/);
  for (const [slip, hint] of [
    ["3 w", "A move is the row"],
    ["rematc", "Did you mean rematch"],
    ["reprot Ben: rude", "Did you mean report"],
    ["report Bne: rude", "Say whom and why"],
    ["/dance", "is not a command"],
  ]) {
    ada.type(`${slip}\r\r`);
    await ada.press(new RegExp(`${hint}.*\n.*> ${slip}\n`), "C-u");
  }
  ada.type("close game\r");
  await ada.press(/Did you mean close\?/, "C-t");
  await ada.answer(/<Ada> close game/, "4 9");
  await ada.answer(/┘\nRow 4 has only 7 left.*\nyour move>\n/, "/4 7");
  await ben.sees(({ ply }) => ply === 1);
  await ada.shows(/Ben to move/);
  assert.doesNotMatch(ada.screen(), /only 7 left/);
  assert.deepEqual(said(), ["gg", "back in a minute", "close game"]);
});

test("a message that the server refuses is given back", async (t) => {
  const { ada, ben } = await seated(t);
  await ben.must("allow_chat", { on: false });
  await ada.answer(/turned chat/, "a long thought");
  await ada.shows(/[Cc]hat.*\nyour move> a long thought\n/);
});

for (const [view, open] of [
  ["the full screen", screen],
  ["the plain view", terminal],
]) {
  test(`pasted lines wait for Enter in ${view}`, async (t) => {
    const { ada, ben, said } = await seated(t, [], {}, open);
    ada.type("say ");
    ada.paste("you played\n4 7\nand lost\n");
    await ada.answer(/your move> say you played 4 7 and lost/, "");
    await ben.hears("chat");
    ada.paste("4 7\n");
    await ada.shows(/your move> 4 7/);
    await ben.must("say", { text: "still waiting" });
    await ada.shows(/still waiting[^]*your move> 4 7/);
    await until(() => said().length === 2);
    assert.deepEqual([ben.state.ply, said()], [0, ["you played 4 7 and lost", "still waiting"]]);
    ada.key("Enter");
    await ben.sees(({ ply }) => ply === 1);
  });
}

test("help scrolls and closes, and an analysis gives way when the user's turn comes", async (t) => {
  const { ada, ben } = await seated(t, [], { clock: { initial_ms: 300000 } });
  ada.resize(40, 15);
  await ada.answer(/─ Chat ─+\n/, "help");
  await ada.press(/Help ─+ ↓\d+ more/, "End");
  await ada.press(/Help ─+ ↑\d+ more ──\n[^]*takes you\s+there/, "Escape");
  await ada.answer(/4 +\(7\)[^]*Arrows choose/, "4 7");
  await ben.sees(({ ply }) => ply === 1);
  await ben.must("resign");
  await ada.answer(/Ada wins/, "rematch\ranalyse");
  await ada.shows(/Analysis[^]*Ada took 7 from row 4/);
  await ben.must("rematch");
  await ben.sees(({ game }) => game === 2);
  await ada.shows(/Game 2[^]*Analysis/);
  await ben.move(0, 1);
  await ada.shows(/4 +\(7\)[^]*Your move/);
});

test("the board grows with the window, and moves and chat stand beside it when there is room", async (t) => {
  const { ada, ben } = await seated(t);
  ada.type("4 1\r");
  await ben.move(0, 1);
  await ben.must("say", { text: "hello" });
  await ada.shows(/2 Ben +1 from 1[^]*\(6\).* │[^]*/);
  const linesOfSticks = () => ada.screen().match(/^.*([|│┃] +){5}[|│┃]/gm)?.length ?? 0;
  ada.resize(40, 15);
  await ada.shows(/\(6\).*\n[^]*\n─ Chat ─+\n <Ben> hello/);
  assert.equal(linesOfSticks(), 1);
  ada.resize(170, 48);
  await ada.shows(/┃[^]*│ <Ben> hello/);
  await until(() => linesOfSticks() >= 5);
});

test("the mouse can select the invitation, because clicks are taken only on the user's turn", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, ["host", "--first", "me"]);
  const [, room] = await ada.shows(/Link: http:\S+\/r\/(\w{8}) /);
  assert.equal(ada.fact("mouse_any_flag"), "0");
  await (await server.guest("Ben")).enter("join", { room });
  await until(() => ada.fact("mouse_any_flag") === "1");
  ada.type("1 1\r");
  await until(() => ada.fact("mouse_any_flag") === "0");
});

test("names and typed accents survive a locale that is not UTF-8, and a stale LINES or COLUMNS is ignored", async (t) => {
  const { ada, ben, said } = await seated(t, ["LC_ALL=C", "LINES=9", "COLUMNS=200"]);
  await ben.must("rename", { name: "Zoë 李雷" });
  await ben.must("say", { text: "olá" });
  await ada.answer(/<Zoë 李雷> olá/, "café");
  await until(() => said().includes("café"));
  const lines = ada.screen().split("\n");
  assert.deepEqual([lines.length, lines[1].slice(-2)], [24, "-+"]);
});

test("Hindi chat is wrapped without losing a word", async (t) => {
  const { ada, ben } = await seated(t);
  ada.resize(60, 24);
  const words = Array.from({ length: 25 }, (_, index) => `किताबी${index + 1}`);
  await ben.must("say", { text: words.join(" ") });
  await ada.shows(/25\n/);
  await until(() => words.every((word) => new RegExp(`${word}\\b`).test(ada.screen())), ada.screen);
});

test("a key that arrives in two pieces is still one key", async (t) => {
  const { ada, ben, said } = await seated(t);
  const bytes = (...codes) => ada.tmux("send-keys", "-H", ...codes);
  ada.type("caf!");
  bytes("1b", "4f");
  await ben.must("say", { text: "one" });
  await ada.shows(/<Ben> one/);
  bytes("44", "c3");
  await ben.must("say", { text: "two" });
  await ada.shows(/<Ben> two/);
  bytes("a9", "0d");
  await until(() => said().includes("café!"));
});

test("after Ctrl-Z the screen comes back at the window's new size, and kill ends a stopped client", async (t) => {
  const server = await Server.start(t);
  const shell = screen(t, server, ["--norc"], ["PS1=ready$ "], ["bash"]);
  await shell.answer(/ready\$/, `${program("marienbad")} host --bot easy --first me`);
  await shell.press(/your move>/, "C-z");
  await shell.shows(/Stopped/);
  assert.equal(shell.fact("mouse_any_flag"), "0");
  shell.resize(40, 15);
  await shell.answer(/ready\$$/, "fg");
  await shell.shows(/^ Game 1[^]*\n─ Chat ─{33}\n[^]*your move>\n.*quit$/);
  await until(() => shell.fact("mouse_any_flag") === "1");
  shell.key("C-z");
  await shell.answer(
    /Stopped[^]*ready\$$/,
    "p=$(jobs -p); kill %1; while kill -0 $p; do sleep .05; done 2>&-; echo gone-$?",
  );
  await shell.shows(/gone-0/);
});

test("a lost connection is shown above the input line while it lasts, and never in the chat", async (t) => {
  const { server, ada } = await seated(t);
  ada.type("4 ");
  await server.process.stop();
  await ada.shows(/┘\n.*Reconnecting\.\.\.\n\(reconnecting\)> 4/);
  await server.start();
  await ada.answer(/Connected again/, "7");
  await ada.shows(/Ada took 7/);
  assert.doesNotMatch(ada.screen(), /onnect/);
});
