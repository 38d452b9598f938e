// Cases about built-in tools are inert: no command is run, every prompt is refused, and the folders are
// the private ones that `run` mounts. So a case may hold any command, and name absolute paths.
/** @import { Case } from "./types.js" */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @param {Case} recordedCase */
export const isInert = ({ inert, scenario }) => inert ?? (!scenario.servers?.length && Boolean(scenario.calls));

/** Empties the private folders, and returns the home. */
export function freshHome() {
  const mounts = readFileSync("/proc/self/mounts", "utf8").split("\n");
  for (const folder of ["/home", "/srv", "/tmp"]) {
    if (!mounts.some((mount) => mount.startsWith(`rulescope ${folder} tmpfs `))) throw new Error(`${folder} is not private. Start the recorder with scripts/record.`);
    for (const path of readdirSync(folder).map((entry) => join(folder, entry))) {
      if (!tmpdir().startsWith(`${path}/`)) rmSync(path, { recursive: true, force: true });
    }
  }
  return "/home/me";
}

/**
 * What an inert case adds to Claude Code's environment.
 * @param {string} root
 * @param {string} apiUrl
 */
export const inertEnvironment = (root, apiUrl) => ({
  TMPDIR: undefined,
  SHELL: "/bin/bash",
  CLAUDE_CODE_SHELL_PREFIX: join(root, "bin/dummy-shell"),
  // A fetch that is allowed ends at the stand-in, which refuses it.
  HTTPS_PROXY: apiUrl,
  NO_PROXY: "127.0.0.1",
});
