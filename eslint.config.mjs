import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "**/target/"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // Tests and benchmarks also hold functions that run in the page.
  { files: ["web/**", "tests/browser/**", "tests/bench/**"].map((folder) => `${folder}/*.{js,mjs}`), languageOptions: { globals: globals.browser } },
];
