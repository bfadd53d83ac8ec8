// What the package and the compose files ask of systemd and Caddy.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { output, repository, scratch } from "../support/processes.js";

const read = (path) => readFileSync(join(repository, path), "utf8");

test("an upgrade reloads the units and leaves the server running, and a removal stops it", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "systemctl"), '#!/bin/sh\necho "$*"; exit 1\n', { mode: 0o755 });
  const asked = (script, action) =>
    output(t, join(repository, "packaging/debian", script), [action], { env: { PATH: folder } });
  assert.equal(await asked("prerm", "upgrade"), "");
  assert.equal(await asked("postinst", "configure"), "daemon-reload\n");
  assert.equal(await asked("prerm", "remove"), "disable --now marienbad.service marienbad-backup.timer\n");
  assert.equal(await asked("postrm", "remove"), "daemon-reload\n");
});

test("the backup's unit can write to a folder under /home", () => {
  assert.doesNotMatch(read("packaging/marienbad-backup.service"), /^(ProtectHome|ProtectSystem|DynamicUser)=/m);
});
