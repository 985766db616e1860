import js from "@eslint/js";
import globals from "globals";

const message = "Server and page text must stay text. Build elements with shared/dom.js.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, chrome: "readonly" } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"].map((property) => ({
          property,
          message,
        })),
      ],
    },
  },
  {
    files: ["extension/src/**"],
    ignores: ["extension/src/common/api.js"],
    rules: {
      "no-restricted-globals": ["error", { name: "fetch", message: "Only common/api.js uses the network." }],
    },
  },
];
