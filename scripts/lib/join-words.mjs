// Usage: node join-words.mjs SITE
// Joins each language's messages into one file. The first screen gets only those that its module
// names, and the rest come with the workbench.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const LOCALES = "crates/core/locales";
const site = process.argv[2];
const app = readFileSync(join(site, "app_bg.wasm"));

/** @param {string} line */
const isOnFirstScreen = (line) => /^(boot|preset)\./.test(line) || app.includes(line.replace(/(\.one)? = .*/, ""));

for (const language of readdirSync(LOCALES)) {
  const texts = readdirSync(join(LOCALES, language)).map((file) => readFileSync(join(LOCALES, language, file), "utf8"));
  const lines = texts.flatMap((text) => text.split(/\r?\n/)).filter((line) => line && !line.startsWith("#"));
  for (const [folder, kept] of Object.entries({ locales: lines, "first-words": lines.filter(isOnFirstScreen) })) {
    mkdirSync(join(site, folder), { recursive: true });
    writeFileSync(join(site, folder, `${language}.txt`), `${kept.join("\n")}\n`);
  }
}
