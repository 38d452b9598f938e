// Usage: node find-browser.mjs chromium|firefox
// Prints the browser's path, or fails. The variables CHROMIUM and FIREFOX override the search.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @param {string[]} names */
const onPath = (names) => names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));

/** @type {Record<string, string[]>} */
const candidates = {
  chromium: [
    ...onPath(["chromium", "google-chrome", "chromium-browser"]),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  ],
  firefox: [...onPath(["firefox-esr", "firefox"]), "/Applications/Firefox.app/Contents/MacOS/firefox"],
};

/** @param {string} browser */
export const findBrowser = (browser) => process.env[browser.toUpperCase()] || candidates[browser].find(existsSync);

if (process.argv[1] === import.meta.filename) {
  const path = findBrowser(process.argv[2]);
  if (path) console.log(path);
  else process.exitCode = 1;
}
