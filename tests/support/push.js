// A push service on loopback. It decrypts with http_ece, which shares no code with the server.

import assert from "node:assert/strict";
import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { certify } from "./engines.js";
import { finallyDo, until } from "./processes.js";

export const publicUrl = "https://nim.test";

/** Checks a VAPID header's signature, and returns its key and its claims. */
export function readAuthorization(header) {
  const [, signed, signature, key] = /^vapid t=(.*)\.([\w-]+), k=([\w-]+)$/.exec(header);
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  assert.ok(
    verify("sha256", signed, { key: publicKey, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url")),
  );
  return { key, ...JSON.parse(Buffer.from(signed.split(".")[1], "base64url")) };
}

/** `flags` make a server use this service. */
export async function startPushService(t) {
  const { cert, key } = await certify(t);
  const devices = new Map();
  const service = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, async (request, response) => {
    const device = devices.get(request.url);
    const body = await buffer(request);
    const plain = ece.decrypt(body, {
      version: "aes128gcm",
      privateKey: device.pair,
      authSecret: device.subscription.auth,
    });
    device.received.push({ ...JSON.parse(plain), headers: request.headers });
    const answer = device.answers.shift() ?? [201];
    if (answer !== "never") response.writeHead(...answer).end();
  }).listen(0, "127.0.0.1");
  await once(service, "listening");
  finallyDo(t, () => service.close().closeAllConnections());
  const host = `localhost:${service.address().port}`;

  /** A new browser's subscription. `answers` are the service's first answers for it: each a status and headers. */
  function newDevice(...answers) {
    const [pair, path] = [createECDH("prime256v1"), `/device/${devices.size}`];
    const subscription = {
      endpoint: `https://${host}${path}`,
      p256dh: pair.generateKeys("base64url"),
      auth: randomBytes(16).toString("base64url"),
    };
    const device = {
      pair,
      subscription,
      answers,
      received: [],
      gets: (count) => until(() => device.received[count - 1], `push ${count}`),
    };
    devices.set(path, device);
    return device;
  }
  return {
    origin: `https://${host}`,
    newDevice,
    flags: ["--public-url", publicUrl, "--push-host", host, "--push-ca-file", cert],
  };
}
