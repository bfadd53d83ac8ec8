// TLS, origins, forwarded IP addresses, and real nginx with the configuration that the docs give.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { get } from "node:https";
import { join } from "node:path";
import test from "node:test";
import { certify, startProxy, withSbin } from "../support/engines.js";
import { finallyDo, freePort, output, Process, repository, scratch, until } from "../support/processes.js";
import { Peer, Server } from "../support/server.js";

const shortGame = ["host", "--bot", "easy", "--rows", "2", "--first", "me"];

test("the server serves TLS, the client verifies it, and SIGHUP loads a new certificate", async (t) => {
  const { folder, cert, key } = await certify(t);
  const server = await Server.start(t, ["--tls-cert", cert, "--tls-key", key]);
  const url = `https://localhost:${server.port}`;
  const attempt = (...flags) => server.client([...shortGame, ...flags], { input: "1 1" });
  await attempt("--server", url).prints(/cannot be trusted \(self.signed/);
  await attempt("--server", server.url, "--ca-file", cert).prints(/cannot be trusted \(IP address mismatch/);
  await attempt("--server", `http://localhost:${server.port}`).prints(/use --server https:\/\/localhost:/);
  const old = await Peer.connect(t, `${url}/ws`, { ca: readFileSync(cert) });
  const input = "GET /healthz HTTP/1.0\r\n\r\n";
  const exchange = await output(t, "openssl", ["s_client", "-ign_eof", "-msg", `127.0.0.1:${server.port}`], { input });
  assert.match(exchange, /200 OK[^]*<<< .*close_notify/);
  writeFileSync(key, "broken");
  server.process.child.kill("SIGHUP");
  await server.process.prints(/old one stays/);
  assert.equal(await attempt("--server", url, "--ca-file", cert).status(), 0);
  await certify(t, folder);
  server.process.child.kill("SIGHUP");
  await server.process.prints(/reloaded/);
  assert.equal(await attempt("--server", url.replace("https", "wss"), "--ca-file", cert).status(), 0);
  assert.equal((await old.ask("ping")).type, "pong");
});

test("a bare host name reaches a server on 443, and its token is then never sent unencrypted", async (t) => {
  const { cert, key } = await certify(t, scratch(t), "nim.invalid");
  const server = await Server.start(t, ["--tls-cert", cert, "--tls-key", key]);
  // A test cannot own a host name or port 443, so a proxy stands in for both.
  const proxy = await startProxy(t, server.port);
  const env = { all_proxy: `127.0.0.1:${proxy.port}`, http_proxy: "", https_proxy: "", no_proxy: "" };
  const rooms = (address) => server.client(["rooms", "--server", address, "--ca-file", cert], { env });
  for (const address of ["nim.invalid", "nim.invalid:443"]) assert.equal(await rooms(address).status(), 0);
  await rooms("http://nim.invalid:443").prints(/known by TLS/);
  assert.deepEqual(
    proxy.asked.map(([target]) => target),
    ["nim.invalid:443", "nim.invalid:443"],
  );
});

test("the terminal client says where a redirect points, and sends nothing there", async (t) => {
  const server = await Server.start(t);
  for (const status of [301, 308]) {
    const mover = createServer((_request, response) =>
      response.writeHead(status, { location: `${server.url}/ws` }).end(),
    );
    await once(mover.listen(0, "127.0.0.1"), "listening");
    finallyDo(t, () => mover.close());
    const client = server.client(["rooms", "--server", `http://127.0.0.1:${mover.address().port}`]);
    assert.equal(await client.status(), 1);
    assert.match(client.stderr, new RegExp(`redirects to ${server.url}/ws.* --server ${server.url}\n`));
  }
  assert.equal(await output(t, "sqlite3", [server.database, "SELECT count(*) FROM players"]), "0\n");
});

test("a page from another origin is refused unless it is allowed", async (t) => {
  const server = await Server.start(t, ["--allow-origin", "https://friend.example"]);
  await assert.rejects(server.connect({ origin: "https://stranger.example" }), /403/);
  for (const origin of [server.url, "https://friend.example"]) await server.guest("Ada", { origin });
});

test("X-Forwarded-For counts only from a trusted proxy, and then only its last entry", async (t) => {
  const from = (chain) => ({ headers: { "x-forwarded-for": chain } });
  const direct = await Server.start(t, ["--max-connections-per-address", 1]);
  await direct.connect(from("192.0.2.1"));
  await assert.rejects(direct.connect(from("192.0.2.2")), /429/);
  const behind = await Server.start(t, ["--max-connections-per-address", 1, "--trusted-proxy", "127.0.0.1"]);
  for (const chain of ["192.0.2.1", "192.0.2.1, 192.0.2.2", "2001:db8::1"]) await behind.connect(from(chain));
  for (const chain of ["203.0.113.9, 192.0.2.1", "2001:db8::2"])
    await assert.rejects(behind.connect(from(chain)), /429/);
});

test("behind nginx at /nim/, links keep the prefix, the page connects, and pings keep the connection open", async (t) => {
  const { folder, cert, key } = await certify(t);
  const port = await freePort();
  const url = `https://localhost:${port}/nim`;
  const server = await Server.start(t, ["--public-url", url, "--trusted-proxy", "127.0.0.1", "--ping-interval", "1"]);
  const location = /```nginx\n([^]*?)```/
    .exec(readFileSync(join(repository, "docs/hosting.md"), "utf8"))[1]
    .replace("1357", server.port);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder};`)
    .join("");
  const site = `listen 127.0.0.1:${port} ssl; ssl_certificate ${cert}; ssl_certificate_key ${key}; proxy_read_timeout 3s; proxy_buffering off;`;
  const config = `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${temporary} server { ${site} ${location} } }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  new Process(t, "nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], { env: withSbin });
  const ca = readFileSync(cert);
  const thinker = await until(() =>
    Peer.connect(t, `${url}/ws`, { ca, origin: new URL(url).origin }).catch(() => false),
  );
  let pings = 0;
  thinker.socket.on("ping", () => pings++);

  const client = server.client([...shortGame, "--server", url, "--ca-file", cert], { input: "1 1" });
  const [, link] = await client.prints(/Link: (\S+)/);
  assert.ok(link.startsWith(`${url}/r/`));
  assert.equal(await client.status(), 0);
  assert.equal(await server.client(["watch", link, "--ca-file", cert]).status(), 0);
  const status = async (address) => (await once(get(address, { ca, agent: false }), "response"))[0].resume().statusCode;
  assert.deepEqual(
    [await status(link), await status(`${url}/assets/main.js`), await status(`${url}/metrics`)],
    [200, 200, 403],
  );
  await until(() => pings > 4);
  assert.equal((await thinker.ask("ping")).type, "pong");
});
