// Being the same player on another device: with a passkey, in Chromium and in software, and with a link.

import assert from "node:assert/strict";
import test from "node:test";
import { checkAccessibility, control, launch, phone, press, shows, visit } from "../support/browser.js";
import { newPasskey } from "../support/passkey.js";
import { until } from "../support/processes.js";
import { Server } from "../support/server.js";

let browser;
test.before(async () => (browser = await launch()));
test.after(() => browser.close());

const isCalled = (page, name) => until(async () => (await page.getByLabel("Your name").inputValue()) === name);

/** Opens "You" on a device with a virtual authenticator, which has `credentials` from another device. */
async function device(t, url, credentials = []) {
  const page = await visit(t, browser, "about:blank", phone);
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("WebAuthn.enable");
  const options = {
    protocol: "ctap2",
    transport: "internal",
    hasResidentKey: true,
    hasUserVerification: true,
    isUserVerified: true,
  };
  const authenticator = await devTools.send("WebAuthn.addVirtualAuthenticator", { options });
  for (const credential of credentials) await devTools.send("WebAuthn.addCredential", { ...authenticator, credential });
  await page.goto(`${url}/#you`);
  return {
    page,
    sent,
    credentials: async () => (await devTools.send("WebAuthn.getCredentials", authenticator)).credentials,
  };
}

async function savedAda(t, server) {
  const first = await device(t, `http://localhost:${server.port}`);
  await first.page.getByLabel("Your name").fill("Ada");
  await press(first.page, "Save");
  await press(first.page, "Save me with a passkey");
  await shows(first.page, "You are saved with a passkey");
  return first;
}

test("one tap saves a player, one signs them in elsewhere, and that answer cannot be replayed", async (t) => {
  const server = await Server.start(t);
  const first = await savedAda(t, server);
  await checkAccessibility(first.page);
  await server.restart();
  const second = await device(t, `http://localhost:${server.port}`, await first.credentials());
  await press(second.page, "Use my passkey");
  await isCalled(second.page, "Ada");

  const { credential, client_data, authenticator_data, signature } = second.sent.find(
    ({ type }) => type === "use_passkey",
  );
  const copier = await server.guest("Copier");
  const replay = () => copier.ask("use_passkey", { credential, client_data, authenticator_data, signature });
  assert.equal((await replay()).reason, "passkey_challenge_wrong");
  await copier.must("passkey_challenge");
  assert.equal((await replay()).reason, "passkey_challenge_wrong");

  await press(first.page, "Sign other devices out");
  await press(first.page, "Sign out, and cancel the codes");
  await shows(second.page, "This device was signed out");
  await press(second.page, "Use my passkey");
  await shows(second.page, "no longer knows that passkey");
});

test("an answer that the browser gave to a page of another origin is refused", async (t) => {
  const [server, other] = [await Server.start(t), await Server.start(t)];
  const { page } = await device(t, `http://localhost:${other.port}`, await (await savedAda(t, server)).credentials());
  const peer = await server.guest("Guest");
  const { challenge } = await peer.must("passkey_challenge");
  const answer = await page.evaluate(async (challenge) => {
    const bytes = Uint8Array.from(atob(challenge), (letter) => letter.charCodeAt(0));
    return (await navigator.credentials.get({ publicKey: { challenge: bytes } })).toJSON();
  }, challenge);
  const { clientDataJSON: client_data, authenticatorData: authenticator_data, signature } = answer.response;
  const refusal = await peer.ask("use_passkey", { credential: answer.id, client_data, authenticator_data, signature });
  assert.equal(refusal.reason, "passkey_origin_wrong");
});

test("each kind of key works, and an answer that is wrong in any one way does not", async (t) => {
  const server = await Server.start(t, ["--public-url", "https://Nim.test:443/play", "--no-rate-limits"]);
  const [ada, guest] = [await server.guest("Ada"), await server.guest("Guest")];
  assert.equal(ada.welcome.passkey_origin, "https://nim.test");
  for (const algorithm of [-7, -8, -257]) {
    const key = newPasskey("https://nim.test", algorithm);
    await ada.must("add_passkey", await key.registration(ada));
    const { token } = await guest.must("use_passkey", await key.assertion(guest));
    assert.equal((await (await server.connect()).hello({ token })).welcome.player.name, "Ada");

    const refusalOf = async (changes, fields) =>
      (await guest.ask("use_passkey", { ...(await key.assertion(guest, changes)), ...fields })).reason;
    assert.equal(await refusalOf({ host: "other.test" }), "passkey_not_verified");
    assert.equal(await refusalOf({ flags: 0 }), "passkey_not_verified");
    assert.equal(await refusalOf({ type: "webauthn.create" }), "passkey_malformed");
    assert.equal(await refusalOf({}, { signature: (await key.assertion(ada)).signature }), "passkey_not_verified");
    assert.equal(
      await refusalOf({}, { client_data: Buffer.from("[".repeat(9000)).toString("base64url") }),
      "passkey_malformed",
    );
    assert.equal(await refusalOf({}, { credential: "\0" }), "unknown_passkey");
  }
  const key = newPasskey("https://nim.test");
  const refusalOf = async (changes, fields) =>
    (await ada.ask("add_passkey", { ...(await key.registration(ada, changes)), ...fields })).reason;
  assert.equal(await refusalOf({ host: "other.test" }), "passkey_origin_wrong");
  assert.equal(await refusalOf({ origin: "https://other.test" }), "passkey_origin_wrong");
  assert.equal(await refusalOf({}, { algorithm: -257 }), "passkey_malformed");
  assert.equal(await refusalOf({}, { authenticator_data: "" }), "passkey_malformed");
});

test("where there are no passkeys, the code also comes as a link and a QR code", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, browser, `http://lan.test:${server.port}/#you`, phone);
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Save");
  await press(page, "Get a code");
  const link = await page.getByLabel("Open this link").inputValue();
  await until(() => page.getByAltText("QR code").evaluate((image) => image.naturalWidth > 0));
  assert.equal(await control(page, "Save me with a passkey").count(), 0);
  await checkAccessibility(page);

  const other = await visit(t, browser, link, phone);
  await press(other, "Sign in");
  await isCalled(other, "Ada");
  assert.match(other.url(), /#you$/);

  const { code } = await (await server.guest("Ben")).must("link");
  await server.client(["link", `${server.url}/#link=${code}`]).prints(/Ben/);
});

test("a page that was just installed on an iPhone offers to sign in", async (t) => {
  const server = await Server.start(t);
  const prepare = (context) => context.addInitScript(() => (navigator.standalone = true));
  const page = await visit(t, browser, server.url, { ...phone, prepare });
  await press(page, "Sign in");
  await shows(page, "The same player on every device");
  assert.equal(await page.getByLabel("Notify me").count(), 0);
});
