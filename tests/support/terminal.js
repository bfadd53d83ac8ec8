// The terminal client in tmux, at 80 by 24.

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
  tmux(
    "new-session",
    "-d",
    "-x",
    "80",
    "-y",
    "24",
    "sh",
    "-c",
    '"$@"; echo "ended with $?"; read -r line',
    "sh",
    ...env,
    ...command,
    ...args,
  );
  finallyDo(t, () => tmux("kill-server"));
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  const shows = (pattern) =>
    until(
      () => pattern.exec(screen()),
      () => `${pattern} on:\n${screen()}`,
    );
  const type = (text) => tmux("send-keys", "-l", text);
  const key = (name) => tmux("send-keys", name);
  return { tmux, screen, shows, type, key, answer: (prompt, text) => shows(prompt).then(() => type(`${text}\r`)) };
}
