// One whole game in each browser engine.

import assert from "node:assert/strict";
import test from "node:test";
import { launch } from "../support/browser.js";
import { firefox, webkit } from "../support/other-browsers.js";
import { finallyDo, until } from "../support/processes.js";
import { Server } from "../support/server.js";

async function chromium(t) {
  const browser = await launch();
  finallyDo(t, () => browser.close());
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (path) => page.click(`xpath=${path}`),
  };
}

for (const engine of [chromium, firefox, webkit]) {
  test(`${engine.name}: a game through a restart, with a resignation that is cancelled`, async (t) => {
    const server = await Server.start(t);
    const page = await engine(t);
    const shows = (text, wanted = true) =>
      until(
        async () => (await page.evaluate("document.body.innerText")).includes(text) === wanted,
        `"${text}": ${wanted}`,
      );
    const press = (label) => shows(label).then(() => page.click(`//button[.="${label}"]`));
    const take = async (row, count) => {
      await shows("Your move");
      await page.click(`(//*[@role="slider"])[${row}]//*[@class="stick"][${count}]`);
      await press(`Take ${count} from row ${row}`);
    };
    let ben = await server.guest("Ben");
    await ben.enter("create", { rules: { rows: [1, 3] }, first: 1 });
    await page.open(`${server.url}/r/${ben.room}`);
    // A room ignores taps for a moment after it opens.
    await until(() => page.evaluate("document.querySelector('.split')?.getAnimations().length === 0"));
    await press("Take the seat");
    await take(2, 1);
    await ben.sees(({ ply }) => ply === 1);
    await press("Resign");
    await shows("Really resign?");
    await shows("Really resign?", false);
    await server.restart("SIGKILL");
    ben = await server.again(ben);
    await ben.move(1, 1);
    await take(2, 1);
    await ben.move(0, 1);
    await shows("You win");
    assert.deepEqual(ben.state.result, { winner: 1, reason: "last_item" });
  });
}
