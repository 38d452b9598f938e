// Run by scripts/bench, which describes the options.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../browser/support/browser.mjs";
import { agnix, cli, commands } from "./cli.mjs";
import { importers, page } from "./features.mjs";
import { library } from "./library.mjs";
import { limits } from "./limits.mjs";
import { load } from "./load.mjs";
import { progress } from "./measure.mjs";
import { transcripts } from "./transcripts.mjs";
import { memory, typing } from "./typing.mjs";

const PARTS = { agnix, cli, commands, transcripts, library, limits, typing, page, import: importers, memory, load };
const DOC = join(ROOT, "docs/performance.md");

function readOptions() {
  try {
    const options = { only: { type: "string" }, write: { type: "boolean" }, list: { type: "boolean" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const parts = values.only?.split(",") ?? Object.keys(PARTS);
    if (parts.every((part) => Object.hasOwn(PARTS, part))) return { ...values, parts, folders: positionals };
  } catch {
    // The usage below says what is accepted.
  }
  console.error(`Usage: scripts/bench [--only ${Object.keys(PARTS).join(",")}] [--write] [PROJECT_FOLDER...]`);
  process.exit(2);
}

function writeIntoDoc(part, text) {
  const block = new RegExp(`(?<=<!-- bench:${part} -->\n).*?(?=<!-- /bench -->)`, "s");
  writeFileSync(DOC, readFileSync(DOC, "utf8").replace(block, () => `\n${text}\n\n`));
}

const { parts, folders, write, list } = readOptions();
if (list) {
  console.log(parts.join(" "));
} else {
  const scratch = mkdtempSync(join(tmpdir(), "rulescope-bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true }));
  for (const part of parts) {
    progress(`Measuring: ${part}`);
    const machine = `Measured on ${cpus().length} cores of ${cpus()[0].model.trim()}, at a load average of ${loadavg()[0].toFixed(1)}.`;
    const text = `${await PARTS[part]({ scratch, folders })}\n\n${machine}`;
    console.log(`\n## ${part}\n\n${text}`);
    if (write) writeIntoDoc(part, text);
  }
}
