// Drivers for stock Firefox and WebKitGTK, which Playwright cannot drive. Each can open a page, read it and click.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { finallyDo, freePort, Process, scratch, until } from "./processes.js";

export async function firefox(t) {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["firefox-esr", "firefox"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "There is no Firefox on PATH.");
  // Proxy everything except loopback to an unused port, so that the browser cannot reach the internet.
  const nowhere = await freePort();
  const extraPrefsFirefox = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": nowhere,
    "network.proxy.failover_direct": false,
  };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox,
    timeout: 90000,
    env: { PATH: process.env.PATH, HOME: scratch(t) },
  });
  finallyDo(t, () => browser.close());
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: async (path) => (await page.$(`xpath/${path}`)).click(),
  };
}

export async function webkit(t) {
  const screen = new Process(t, "Xvfb", ["-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1280x1024x24"]);
  const [, display] = await screen.prints(/^(\d+)$/m);
  const port = await freePort();
  new Process(t, "WebKitWebDriver", [`--port=${port}`], {
    env: { DISPLAY: `:${display}`, HOME: scratch(t), no_proxy: "127.0.0.1" },
    stdio: "pipe",
  });
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  await until(() => call("status", undefined, "GET").catch(() => false));
  const session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
  finallyDo(t, () => call(session, undefined, "DELETE"));
  return {
    open: (url) => call(`${session}/url`, { url }),
    evaluate: (expression) => call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    async click(path) {
      const [element] = Object.values(await call(`${session}/element`, { using: "xpath", value: path }));
      await call(`${session}/element/${element}/click`, {});
    },
  };
}
