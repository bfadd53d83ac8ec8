import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["server/web/**"],
    languageOptions: { globals: { ...globals.browser, LANGUAGE_CODES: "readonly", CATALOGUE_KEYS: "readonly" } },
  },
  { ignores: ["server/web/**"], languageOptions: { globals: globals.node } },
  {
    files: [
      "tests/e2e/browser*",
      "tests/e2e/classroom*",
      "tests/e2e/identity*",
      "tests/e2e/languages*",
      "tests/e2e/operator-link*",
      "tests/e2e/passkeys*",
      "tests/e2e/phone*",
      "tests/e2e/room-page*",
      "tests/e2e/sharing*",
      "tests/support/browser.js",
      "tests/support/sleeping-phone.js",
    ],
    languageOptions: { globals: globals.browser },
  },
];
