import { once } from "node:events";
import { connect, createServer } from "node:net";
import { phone, shows, visit } from "./browser.js";
import { finallyDo, until } from "./processes.js";

/** A page on a phone. `lock` cuts its connection, and `unlock` lets it come back by itself. */
export async function sleepingPhone(t, browser, server, path = "") {
  const sockets = new Set();
  let locked = false;
  const relay = createServer({ noDelay: true }, (near) => {
    if (locked) return near.destroy();
    const far = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());
  finallyDo(t, () => cut(relay.close()));

  const url = `http://127.0.0.1:${relay.address().port}`;
  const page = await visit(t, browser, `${url}/#you`, phone); // That page makes a visitor a player.
  const id = await until(() => page.evaluate(() => localStorage.getItem("/id")));
  await page.goto(`${url}/${path}`);
  const observer = await server.guest("Observer");
  return {
    page,
    url,
    id,
    async lock() {
      locked = true;
      cut();
      await shows(page, "Reconnecting");
      await until(async () => !(await observer.must("player", { player: id })).online);
    },
    async unlock() {
      locked = false;
      await page.evaluate(() => dispatchEvent(new Event("online")));
      await page.getByText("Reconnecting").waitFor({ state: "hidden" });
    },
  };
}
