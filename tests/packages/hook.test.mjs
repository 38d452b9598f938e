import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../bench/inputs.mjs";
import { BROKEN, ENV, ROOT, SOUND, commit, git, installed, needsPreCommit, preCommit, repository, settings } from "./support.mjs";

const hooks = repository();
for (const path of [".pre-commit-hooks.yaml", "packages"]) cpSync(join(ROOT, path), join(hooks, path), { recursive: true });
commit(hooks);

const { app, command } = installed();
const env = { PATH: dirname(command) + delimiter + ENV.PATH };
const changed = (files) => writeFiles(repository(SOUND), files);

test("the hook passes sound files, fails broken ones and skips others", needsPreCommit, () => {
  for (const [files, status, said] of [
    [settings({ deny: ["mcp__tracker"] }), 0, /Passed/],
    [BROKEN, 1, /Failed.*settings-file-ignored/s],
    [{ ".claude/agents/review.md": "---\nname: review\ndescription: Reviews\n---\n", "docs/a b/.mcp.json": SOUND[".mcp.json"] }, 0, /Passed/],
    [{ "settings.json": "{" }, 0, /Skipped/],
  ]) {
    const result = preCommit(changed(files), hooks, { env });
    assert.match(result.stdout, said);
    assert.equal(result.status, status, result.stdout);
  }
});

test("the hook reads the rest of the project, and takes options", needsPreCommit, () => {
  const { status, stdout } = preCommit(changed(settings({ deny: ["mcp__trakcer"] })), hooks, { env, args: ["--fail-on", "note"] });
  // Only the unchanged .mcp.json has the right name.
  assert.match(stdout, /mcp__tracker/);
  assert.equal(status, 1);
});

test("the hook finds the command in the project's node_modules", needsPreCommit, () => {
  git(writeFiles(app, { ...BROKEN, ".gitignore": "node_modules" }), "init");
  assert.match(preCommit(app, hooks).stdout, /Failed.*settings-file-ignored/s);
});
