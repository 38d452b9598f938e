#!/usr/bin/env node
// The `rulescope` command. All but `open` is the native program's.
import { run } from "../lib/native.mjs";

const typed = process.argv.slice(2);
const args = typed.join(" ") === "help open" ? ["open", "--help"] : typed;
try {
  if (args[0] === "open") await (await import("../lib/open.mjs")).open(args.slice(1));
  else process.exitCode = (await run(args)).status;
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}
