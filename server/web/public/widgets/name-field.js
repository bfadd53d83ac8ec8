// An optional field for the user's name, for the moments before other people see it.

import { localName } from "../language/from-server.js";
import { t } from "../language/text.js";
import { rename, self } from "../net/server.js";
import { guarded, h, notify } from "./dom.js";

export function nameField() {
  const input = h("input", { autocomplete: "nickname" });
  const element = h("label", { class: "name-field" }, t("name.yours"), input);

  /** Returns whether there was a new name to save. */
  async function save() {
    const name = input.value.trim();
    if (!name || name === self.name) return false;
    await rename(name);
    return true;
  }

  /** @param {boolean} visible */
  function show(visible) {
    element.hidden = !visible;
    input.placeholder = localName(self);
  }

  const saveAndSay = guarded(async () => (await save()) && notify(t("name.saved")));
  return { element, input, save, saveAndSay, show };
}
