// The terminal client in tmux, at 80 by 24 unless it is resized.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { finallyDo, program, scratch, until } from "./processes.js";

/** Pass this in `variables` to get the full-screen interface instead of plain output. */
export const fullScreen = "MARIENBAD_PLAIN=0";

export function terminal(t, server, args, variables = [], command = [program("marienbad")]) {
  server.home ??= scratch(t);
  const socket = join(scratch(t), "tmux");
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words], { encoding: "utf8" });
  const env = [
    "env",
    "-u",
    "NO_COLOR",
    ...["http_proxy", "all_proxy", "ALL_PROXY"].flatMap((name) => ["-u", name]),
    "LC_ALL=C.UTF-8",
    ...(variables.includes(fullScreen) ? [] : ["MARIENBAD_PLAIN=1"]),
    `XDG_STATE_HOME=${server.home}`,
    `MARIENBAD_SERVER=${server.url}`,
    ...variables,
  ];
  // The pane outlives the command and Ctrl-C. If it closed, tmux would exit, and later tmux commands would fail.
  const shell = 'trap : INT; "$@"; echo "ended with $?"; trap "" INT; exec sleep 3600';
  tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", shell, "sh", ...env, ...command, ...args);
  finallyDo(t, () => tmux("kill-server"));
  const capture = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  const shows = (pattern) =>
    until(
      () => pattern.exec(capture()),
      () => `${pattern} on:\n${capture()}`,
    );
  const type = (text) => tmux("send-keys", "-l", text);
  const key = (name) => tmux("send-keys", name);
  const answer = (prompt, text) => shows(prompt).then(() => type(`${text}\r`));
  /** Waits for a screen, and then presses the keys with these tmux names. */
  const press = (pattern, ...names) => shows(pattern).then(() => names.forEach(key));
  const resize = (columns, rows) => tmux("resize-window", "-x", columns, "-y", rows);
  /** Pastes as a terminal does: with markers around the text, if the program has asked for them. */
  const paste = (text) => tmux("set-buffer", text, ";", "paste-buffer", "-p");
  /** One of tmux's facts about the pane, such as "mouse_any_flag". */
  const fact = (name) => tmux("display", "-p", `#{${name}}`).trim();
  /** Clicks `right` columns after the first occurrence of `text`, once the program takes clicks. */
  async function click(text, right = 0) {
    await until(() => fact("mouse_sgr_flag") === "1");
    const lines = capture().split("\n");
    const y = lines.findIndex((line) => line.includes(text)) + 1;
    const x = lines[y - 1].indexOf(text) + right + 1;
    type(`\x1b[<0;${x};${y}M\x1b[<0;${x};${y}m`);
  }
  return { tmux, screen: capture, shows, type, key, answer, press, resize, paste, fact, click };
}

/** The full screen, in tmux. */
export const screen = (t, server, args, variables = [], command = undefined) =>
  terminal(t, server, args, [fullScreen, ...variables], command);
