import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const assets = ["host/**/assets/*.js"];

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { ignores: assets, languageOptions: { globals: globals.node } },
  // The browser tests hand functions to the page.
  { files: [...assets, "tests/browser/**"], languageOptions: { globals: globals.browser } },
];
