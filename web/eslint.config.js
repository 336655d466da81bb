import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// The tests run in Node, and pass some of their functions to the page.
const testGlobals = ["Buffer", "ClipboardEvent", "DataTransfer", "File", "URL", "URLSearchParams", "Worker", "console", "document", "navigator", "performance", "process", "window"];

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["test/*"], languageOptions: { globals: Object.fromEntries(testGlobals.map((name) => [name, "readonly"])) } },
);
