// A passkey in software, for tests that need answers which a browser would never give.

import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
const hex = (text) => Buffer.from(text, "hex");
const encoded = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, bytes]) => [name, bytes.toString("base64url")]));

/** Each kind of key: how to make one, and its public half in CBOR. */
const kinds = {
  [-7]: [["ec", { namedCurve: "P-256" }], ({ x, y }) => [hex("a5010203262001215820"), x, hex("225820"), y]],
  [-8]: [["ed25519"], ({ x }) => [hex("a4010103272006215820"), x]],
  [-257]: [["rsa", { modulusLength: 2048 }], ({ n, e }) => [hex("a401030339010020590100"), n, hex("2143"), e]],
};

/** `changes` replace the origin, the host, the type or the flags of an answer. */
export function newPasskey(usualOrigin, algorithm = -7) {
  const [recipe, toCbor] = kinds[algorithm];
  const { publicKey, privateKey } = generateKeyPairSync(...recipe);
  const parts = Object.entries(publicKey.export({ format: "jwk" })).map(([name, value]) => [
    name,
    Buffer.from(value, "base64url"),
  ]);
  const id = randomBytes(16);

  async function answer(peer, { type, flags, origin = usualOrigin, host = new URL(usualOrigin).hostname }) {
    const { challenge } = await peer.must("passkey_challenge");
    return [
      Buffer.from(JSON.stringify({ type, challenge, origin })),
      Buffer.concat([sha256(host), Buffer.of(flags, 0, 0, 0, 0)]),
    ];
  }
  return {
    async registration(peer, changes) {
      const [client, start] = await answer(peer, { type: "webauthn.create", flags: 0x41, ...changes });
      const data = Buffer.concat([
        start,
        Buffer.alloc(16),
        Buffer.of(0, id.length),
        id,
        ...toCbor(Object.fromEntries(parts)),
      ]);
      return { algorithm, ...encoded({ client_data: client, authenticator_data: data }) };
    },
    async assertion(peer, changes) {
      const [client, data] = await answer(peer, { type: "webauthn.get", flags: 0x01, ...changes });
      const signature = sign(algorithm === -8 ? null : "sha256", Buffer.concat([data, sha256(client)]), privateKey);
      return encoded({ credential: id, client_data: client, authenticator_data: data, signature });
    },
  };
}
