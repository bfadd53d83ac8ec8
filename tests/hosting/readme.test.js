// The README's first two commands, from a clone of the last commit, on systems that have nothing installed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { freePort, output, Process, repository, until } from "../support/processes.js";
import { Root, slow } from "../support/roots.js";

const [, block] = /```sh\n(.*?)```/s.exec(readFileSync(join(repository, "README.md"), "utf8"));
const [serve, play] = block.split("\n").map((line) => line.replace(/ *#.*/, ""));

for (const suite of ["bookworm", "trixie"]) {
  test(`in ${suite}, the README's two commands get a game going`, async (t) => {
    const root = await Root.make(t, suite);
    await output(t, "git", ["clone", "--quiet", repository, join(root.path, "marienbad")]);
    const port = await freePort();
    const variables = [
      "HOME=/root",
      "MARIENBAD_HOST=127.0.0.1",
      `MARIENBAD_PORT=${port}`,
      `MARIENBAD_SERVER=127.0.0.1:${port}`,
    ];
    const inClone = (command) => {
      const [program, ...args] = [
        ...root.entering(),
        "env",
        ...variables,
        "bash",
        "-c",
        `cd /marienbad && exec ${command}`,
      ];
      return [program, args];
    };
    const server = new Process(t, ...inClone(serve));
    await until(() => !server.running || /listening on/.test(server.stdout), "the build", slow.seconds);
    await server.prints(/listening on/);
    const game = `${play} --name Ada host --bot perfect --rows 1,4 --first me`;
    assert.match(await output(t, ...inClone(game), { ...slow, input: "2 4\n" }), /Ada wins/);
  });
}
