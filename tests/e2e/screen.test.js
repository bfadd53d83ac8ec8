// The terminal client's full screen, in tmux.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { output, program, repository, scratch, until } from "../support/processes.js";
import { Server } from "../support/server.js";
import { fullScreen, terminal } from "../support/terminal.js";

const screen = (t, server, args, variables = [], command) =>
  terminal(t, server, args, [fullScreen, ...variables], command);
const ask = (pane, format) => pane.tmux("display", "-p", `#{${format}}`).trim();

/** Clicks the first occurrence of `text`, using whichever mouse encoding the program has turned on. */
function click(pane, text, right = 0) {
  const lines = pane.screen().split("\n");
  const y = lines.findIndex((line) => line.includes(text)) + 1;
  const x = lines[y - 1].indexOf(text) + right + 1;
  const old = (button) => `\x1b[M${String.fromCharCode(32 + button, 32 + x, 32 + y)}`;
  pane.type(ask(pane, "mouse_sgr_flag") === "1" ? `\x1b[<0;${x};${y}M\x1b[<0;${x};${y}m` : old(0) + old(3));
}

test("a game by arrows, digits, the mouse and typing, whose result and link stay on screen after exit", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, ["--name", "Ada", "host", "--first", "me", "--clock", "5m+3s"]);
  const [, room] = await ada.shows(/Room code: (\S+)/);
  await ada.shows(/Waiting for an opponent/);
  const ben = await server.guest("Ben");
  await ben.enter("join", { room });
  await ada.shows(/> Ada \(you\) 5:00 +0 - 0 +Ben 5:00/);
  await until(() => ask(ada, "pane_title") === "Your move - Marienbad" && ask(ada, "window_bell_flag") === "1");
  for (const key of ["Up", "Left", "Left"]) ada.key(key);
  await ada.shows(/│ {3}\/ {3}\/ {3}\/[^]*Take 3 from row 4\?[^]*Esc cancels$/);
  assert.equal(ben.state.ply, 0);
  ada.key("Enter");
  await ada.shows(/Ben 4:5\d/);
  await ben.move(3, 4);
  await ada.answer(/your move>/, "3");
  await ada.shows(/Take 1 from row 3\?/);
  click(ada, " 3   (5)", 20);
  await ada.shows(/Take [2-5] from row 3\?/);
  click(ada, " 3   (5)");
  await ada.shows(/Take 5 from row 3\?/);
  click(ada, " 3   (5)");
  await ben.move(0, 1);
  await ada.answer(/your move>/, "resing");
  await ada.answer(/Did you mean resign\?/, "res\t");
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
    ["alternate_on", "mouse_any_flag"].map((flag) => ask(shell, flag)),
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
  await ada.shows(/世+\.\. +\(you\).*Easy bot\n +1 +\(99\)[^]* 12 +\(99\)[^]*Your move[^]*help {3}quit$/);
  assert.doesNotMatch(ada.screen("-e"), /\[3\dm/);
  for (const [x, y] of [
    [12, 4],
    [1, 1],
    [130, 45],
  ])
    ada.tmux("resize-window", "-x", x, "-y", y);
  await ada.shows(/\(99\) +│{99}\n/);
  await ada.answer(/your move>/, "help");
  await ada.shows(/leave the room; your seat in a game is kept/);
});

test("the lobby asks a name once, follows the server, and leads to a game and its replay", async (t) => {
  const server = await Server.start(t);
  const ada = screen(t, server, []);
  await ada.answer(/What should other players call you\?/, "Ada");
  await ada.shows(/Ada at [^]*> 1 Play the bot/);
  const ben = await server.guest("Ben");
  await ben.enter("create", { public: true, title: "Chez Ben", rules: { rows: [2] }, first: 0 });
  await ada.shows(/Public rooms\n.*Ben/);
  click(ada, ben.room.slice(0, 4));
  await ben.move(0, 2);
  await ada.answer(/Ada wins/, "quit");
  await ada.shows(/M A R I E N B A D[^]*Link: /);
  await ben.enter("create", { opponent: ben.state.players[1].id });
  await ada.shows(/Yours\n +a Answer/);
  await ada.answer(/Choose:/, "histroy");
  await ada.answer(/Did you mean history\?/, "8");
  await ada.answer(/A number to replay/, "1");
  await ada.shows(/The start/);
  ada.key("Right");
  await ada.shows(/1\. Ben took 2/);
  ada.key("Escape");
  await ada.answer(/Choose:/, "q");
  await ada.shows(/ended with 0/);
  await screen(t, server, []).shows(/Ada at /);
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
      assert.equal(ask(pane, mode), "0", mode);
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
