import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { ROOT } from "./browser.mjs";

export const cliPath = (profile) => resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", profile, "rulescope");

/** What the command prints. Findings make it exit with 1, which is no failure here. */
export function rulescope(args, input) {
  const { status, stdout, stderr, error } = spawnSync(cliPath("debug"), args, { input, encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return stdout;
}
