import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/target/", "dist/", "wasm/pkg/", ".tools/"]),
  js.configs.recommended,
  typescript.configs.recommended,
  // Browser tests run in Node and pass functions to the page, so they see both.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { rules: { eqeqeq: ["error", "smart"] } },
);
