// Bare Debian systems in folders, for the tests of a release. They need root.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { output, Process, repository, run, scratch, until } from "./processes.js";

export const slow = { seconds: 3600 };

/** The file of build/release whose name ends like this. */
export function released(ending) {
  const folder = join(repository, "build/release");
  const name = readdirSync(folder).find((each) => each.endsWith(ending));
  assert.ok(name, `scripts/release has made no *${ending}`);
  return join(folder, name);
}

export class Root {
  /** `options` are those of mmdebstrap. */
  static async make(t, suite, options = ["--variant=minbase"]) {
    const path = join(scratch(t), "root");
    await output(t, "mmdebstrap", ["--quiet", ...options, suite, path], slow);
    for (const folder of ["proc", "dev", "tmp"]) mkdirSync(join(path, folder), { recursive: true });
    return Object.assign(new this(), { t, path });
  }

  write(path, text) {
    mkdirSync(dirname(this.path + path), { recursive: true });
    writeFileSync(this.path + path, text);
  }
  read = (path) => readFileSync(this.path + path, "utf8");
  copyIn = (file, path) => cpSync(file, this.path + path);

  /** The words to put before a command so that it runs in this root. It shares this machine's network, but not its authorities. */
  entering(user = 0) {
    const script = `mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot --userspec=${user}:${user} "$0" "$@"`;
    return ["env", "-u", "SSL_CERT_FILE", "-u", "SSL_CERT_DIR", "unshare", "--mount", "sh", "-c", script, this.path];
  }
}

/** A root that runs systemd, with a network of its own that has only loopback. */
export class Machine extends Root {
  async boot() {
    const options = ["--boot", "--private-network", "--register=no", "--keep-unit", "--console=passive"];
    const env = { SYSTEMD_NSPAWN_UNIFIED_HIERARCHY: "1" };
    this.process = new Process(this.t, "systemd-nspawn", ["--directory", this.path, ...options], { env });
    await until(async () => {
      assert.ok(this.process.running, this.process.stderr);
      const { pid } = this.process.child;
      this.init = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim();
      const isBooting = /^\d+$/.test(this.init) && readFileSync(`/proc/${this.init}/comm`, "utf8") === "systemd\n";
      return isBooting && /running|degraded/.test((await this.run("systemctl is-system-running")).stdout);
    }, "the machine to boot");
  }

  async reboot() {
    await this.process.stop();
    await this.boot();
  }

  #shell(script) {
    const variables = ["PATH=/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/root"];
    return ["--target", this.init, "--all", "env", "--ignore-environment", ...variables, "bash", "-ec", script];
  }
  run = (script, options) => run(this.t, "nsenter", this.#shell(script), { seconds: 300, ...options });
  must = (script, options) => output(this.t, "nsenter", this.#shell(script), { seconds: 300, ...options });
}
