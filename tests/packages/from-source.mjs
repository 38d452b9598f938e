// Each way to compile the command. These take minutes, so only `scripts/test release` runs them.
// All but the packaged crates are of the last commit, not of the work tree.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../bench/inputs.mjs";
import { BROKEN, PACKAGES, ROOT, SOUND, VERSION, folder, git, needsPreCommit, output, preCommit, repository } from "./support.mjs";

// Cargo needs the real home. One new target folder spares compiling the dependencies three times, and holds nothing stale.
const env = { ...process.env, CARGO_TARGET_DIR: folder() };

function installAndTry(args, cwd = folder()) {
  const root = folder();
  output("cargo", ["install", "--debug", "--locked", "--root", root, ...args], { cwd, env });
  // This needs the embedded words, the tables of programs and the vocabulary.
  const { calls } = JSON.parse(output(join(root, "bin/rulescope"), ["explain", "git status", folder(SOUND), "--format", "json"]));
  assert.deepEqual([calls[0].verdict, calls[0].decidedBy], ["allow", "read-only"]);
}

test("cargo installs the packaged crates", () => {
  const libraries = ["rulescope-core", "rulescope-analysis", "rulescope-project"], unpacked = folder();
  for (const name of [...libraries, "rulescope"]) output("tar", ["-xf", join(PACKAGES, `${name}-${VERSION}.crate`)], { cwd: unpacked });
  const patches = libraries.flatMap((name) => ["--config", `patch.crates-io.${name}.path="${join(unpacked, `${name}-${VERSION}`)}"`]);
  installAndTry(["--path", `rulescope-${VERSION}`, ...patches], unpacked);
});

test("cargo installs from a git URL", () => {
  installAndTry(["--git", `file://${ROOT}`, "--rev", git(ROOT, "rev-parse", "HEAD"), "rulescope"]);
});

test("without an installed command, the hook builds its revision once", needsPreCommit, () => {
  const cargo = output("sh", ["-c", "command -v cargo"]);
  const shims = folder({ cargo: `#!/bin/sh\nexec "${cargo}" "$@" --debug\n` });
  chmodSync(join(shims, "cargo"), 0o755);
  const options = { env: { ...env, PATH: shims + delimiter + env.PATH, PRE_COMMIT_HOME: folder() } };
  const project = writeFiles(repository(), SOUND);
  assert.match(preCommit(project, ROOT, options).stdout, /Passed.*Compiling Rulescope/s);
  const second = preCommit(writeFiles(project, BROKEN), ROOT, options);
  assert.match(second.stdout, /Failed.*settings-file-ignored/s);
  assert.doesNotMatch(second.stdout, /Compiling/);
});
