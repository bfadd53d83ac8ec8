// A player's name and devices.

import { ask, linkDevice, self } from "../net/connection.js";
import { button, carefulButton, fill, form, h, notify } from "../widgets/dom.js";
import { go } from "../site.js";

/** @type {Page} */
export async function identityPage(view) {
  const { player } = await ask("profile");
  const rename = form("Your name", h("input", { value: player.name, required: true }), "Save", async (name) => {
    await ask("rename", { name });
    self.name = name;
    notify("Your name is saved.");
  });
  const offered = h("div", { role: "status" });
  const offer = button("Get a code", async () => {
    const { code, expires_in_ms: life } = await ask("link");
    const how = `It works once, for ${life / 60000} minutes. Whoever has it becomes you. In a terminal: marienbad link ${code}`;
    fill(offered, h("p", { class: "code" }, code), h("p", { class: "faint" }, how));
  });
  const signOut = button("Sign other devices out", () =>
    ask("sign_out_others").then(() => notify("Every other device is signed out.")),
  );
  const redeem = form(
    "A code from another device",
    h("input", { required: true, autocomplete: "off" }),
    "Sign in",
    async (code) => {
      await linkDevice(code);
      go("#you", true);
      notify("This browser is signed in.");
    },
  );
  const erase = carefulButton("Delete my identity", "Really delete it, for good?", () =>
    ask("delete_identity").then(() => go("./")),
  );
  fill(
    view,
    h(
      "section",
      { class: "narrow" },
      h("h1", {}, "You"),
      rename,
      h("h2", {}, "Devices"),
      h("p", {}, "There are no passwords. A one-time code makes another browser or terminal the same player."),
      h("p", { class: "row" }, offer, signOut),
      offered,
      redeem,
      h("h2", {}, "Leaving"),
      h("p", {}, "Your name, rating and lessons are deleted. Your games stay, as Anonymous."),
      erase,
    ),
  );
}
