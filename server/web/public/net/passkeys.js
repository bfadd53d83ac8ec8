// Saves the player under a passkey, and signs in with one.

import { t } from "../language/text.js";
import { fromBase64url, toBase64url } from "./base64url.js";
import { ask, self } from "./server.js";

/** ES256, EdDSA and RS256, by their COSE numbers. */
const algorithms = [-7, -8, -257];

export const hasPasskeys = () => "PublicKeyCredential" in window && location.origin === self.passkeyOrigin;

const newChallenge = async () => fromBase64url((await ask("passkey_challenge", {})).challenge);

/**
 * Browsers give one error whether the user has cancelled or has no passkey.
 * @param {Promise<Credential | null>} asking
 * @param {string} ifRefused
 */
async function answerTo(asking, ifRefused) {
  const credential = await asking.catch((why) => {
    throw why.name === "NotAllowedError" ? new Error(ifRefused) : why;
  });
  return /** @type {PublicKeyCredential} */ (credential);
}

export async function savePasskey() {
  /** @type {PublicKeyCredentialCreationOptions} */
  const publicKey = {
    challenge: await newChallenge(),
    rp: { name: "Marienbad" },
    user: { id: new TextEncoder().encode(self.id), name: self.name, displayName: self.name },
    pubKeyCredParams: algorithms.map((alg) => ({ type: "public-key", alg })),
    authenticatorSelection: { residentKey: "required", requireResidentKey: true, userVerification: "preferred" },
  };
  const credential = await answerTo(navigator.credentials.create({ publicKey }), t("passkey.not_saved"));
  const response = /** @type {AuthenticatorAttestationResponse} */ (credential.response);
  await ask("add_passkey", {
    client_data: toBase64url(response.clientDataJSON),
    authenticator_data: toBase64url(response.getAuthenticatorData()),
    algorithm: response.getPublicKeyAlgorithm(),
  });
}

/** Returns a new token of the player whose passkey the user chooses. */
export async function tokenFromPasskey() {
  const asking = navigator.credentials.get({ publicKey: { challenge: await newChallenge() } });
  const credential = await answerTo(asking, t("passkey.not_chosen"));
  const response = /** @type {AuthenticatorAssertionResponse} */ (credential.response);
  const { token } = await ask("use_passkey", {
    credential: credential.id,
    client_data: toBase64url(response.clientDataJSON),
    authenticator_data: toBase64url(response.authenticatorData),
    signature: toBase64url(response.signature),
  });
  return token;
}
