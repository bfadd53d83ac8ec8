// The ssh gateway, and OpenSSH's client to visit it with.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Process, program, run, scratch } from "./processes.js";
import { terminal } from "./terminal.js";

export class Gateway {
  static async start(t, server, flags = []) {
    const folder = scratch(t);
    return Object.assign(new Gateway(), { t, server, flags, folder, state: join(folder, "state"), port: 0 }).start();
  }

  /** Starts the gateway. A restart uses the same port and state folder. */
  async start() {
    const place = ["--server", this.server.url, "--host", "127.0.0.1", "--port", this.port, "--state-dir", this.state];
    this.process = new Process(this.t, program("marienbad-ssh"), [...place, ...this.flags]);
    [, this.port] = await this.process.prints(/^listening on ssh:\/\/127\.0\.0\.1:(\d+)\n/m);
    return this;
  }

  /** Makes a key pair, and returns the path of its private half. */
  newKey(type = "ed25519") {
    const path = join(scratch(this.t), "key");
    execFileSync("ssh-keygen", ["-q", "-t", type, "-N", "", "-f", path]);
    return path;
  }

  /** The options for ssh, sftp or scp. They use nothing of this machine's own ssh set-up. */
  options({ user = "Ada", key, from = "127.0.0.1", options = [] } = {}) {
    const settings = {
      Port: this.port,
      User: user,
      BindAddress: from,
      StrictHostKeyChecking: "accept-new",
      UserKnownHostsFile: join(this.folder, "known_hosts"),
      LogLevel: "ERROR",
      IdentityAgent: "none",
      IdentitiesOnly: "yes",
      IdentityFile: key ?? "none",
    };
    return ["-F", "/dev/null", ...options, ...Object.entries(settings).map(([name, value]) => `-o${name}=${value}`)];
  }

  #arguments = (command, visitor) => [...this.options(visitor), "--", "127.0.0.1", ...(command ? [command] : [])];

  /** Runs a command without a terminal, to its end. */
  run = (command, visitor, input = "") => run(this.t, "ssh", this.#arguments(command, visitor), { input });
  /** Starts a command without a terminal, and leaves its input open. */
  open = (command, visitor, options) => new Process(this.t, "ssh", this.#arguments(command, visitor), options);
  /** Visits from a terminal in tmux. */
  visit = (command, visitor, variables = []) =>
    terminal(this.t, this.server, ["-t", ...this.#arguments(command, visitor)], variables, ["ssh"]);
}
