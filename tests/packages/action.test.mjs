// Runs the step of action.yml as a runner would, on clones that are made as actions/checkout makes them.
import assert from "node:assert/strict";
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { serve } from "../../packages/npm/lib/static-server.mjs";
import { BROKEN, ROOT, SOUND, TARBALL, VERSION, commit, folder, git, repository, runAsync, settings } from "./support.mjs";

const ACTION = readFileSync(join(ROOT, "action.yml"), "utf8");
const [, SCRIPT] = ACTION.match(/^ +run: '(.*)'$/m);

/** `context` has a value for each expression, such as `inputs.path`. */
async function runAction(workspace, context, server = "") {
  const defaults = [...ACTION.matchAll(/^ {2}([\w-]+):\n.*\n {4}default: (.*)$/gm)].map(([, name, value]) => [`inputs.${name}`, value]);
  const values = { ...Object.fromEntries(defaults), "inputs.package": TARBALL, ...context };
  const valueOf = (expression) => expression.split(" || ").map((name) => values[name]).find(Boolean) ?? "";
  const given = [...ACTION.matchAll(/^ +([A-Z_]+): \$\{\{ (.*) \}\}$/gm)].map(([, name, expression]) => [name, valueOf(expression)]);
  const temporary = folder({ summary: "" });
  const runner = { GITHUB_ACTION_PATH: ROOT, GITHUB_SERVER_URL: server, GITHUB_STEP_SUMMARY: join(temporary, "summary"), RUNNER_TEMP: temporary };
  const result = await runAsync("bash", ["-eo", "pipefail", "-c", SCRIPT], { cwd: workspace, env: { ...runner, ...Object.fromEntries(given) } });
  return { ...result, summary: readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8") };
}

/** A shallow clone of a pull request's trial merge, and its event. `meanwhile` lands on main after the event's base. */
function pullRequest(change, { meanwhile, origin = repository(SOUND), checkOut = "merge" } = {}) {
  const base = git(origin, "rev-parse", "HEAD");
  if (meanwhile) commit(origin, meanwhile);
  git(origin, "switch", "--create", "change");
  const head = commit(origin, change);
  git(origin, "switch", "--create", "merge", "main");
  git(origin, "merge", "--no-ff", "--no-edit", "change");
  const workspace = folder();
  git(workspace, "clone", "--depth=1", "--branch", checkOut, `file://${origin}`, ".");
  return [workspace, { "github.event.pull_request.base.sha": base, "github.event.pull_request.head.sha": head }];
}

const OPENED = settings({ allow: ["Bash(git push *)"], deny: ["mcp__tracker__delete_issue"] });

test("no expression is pasted into the script", () => {
  assert.equal(ACTION.match(/^ +(- )?run:/gm).length, 1);
  assert.doesNotMatch(SCRIPT, /\$\{\{/);
});

test("a gain fails a pull request, with an annotation and a summary", async () => {
  const { status, stdout, stderr, summary } = await runAction(...pullRequest(OPENED));
  assert.equal(status, 1, stderr);
  assert.match(stdout, /^::error .*file=\.claude\/settings\.json,line=4.*git push/m);
  assert.match(summary, /mcp__tracker__delete_issue.*git push/s);
});

test("when check fails, diff still runs", async () => {
  const { status, stdout, summary } = await runAction(...pullRequest(BROKEN));
  assert.equal(status, 1);
  assert.match(stdout, /^::error .*settings-file-ignored/m);
  assert.match(summary, /settings-file-ignored.*lifted/s);
});

test("a rule that main took out after the event's base cannot come back unseen", async () => {
  const { status, summary } = await runAction(...pullRequest(OPENED, { origin: repository({ ...SOUND, ...OPENED }), meanwhile: SOUND }));
  assert.equal(status, 1);
  assert.match(summary, /git push/);
});

test("a checkout that lacks the pull request does not pass", async () => {
  const { status, summary } = await runAction(...pullRequest(OPENED, { checkOut: "main" }));
  assert.equal(status, 2);
  assert.match(summary, /does not hold the pull request/);
});

test("a harmless change passes, and its npm files supply nothing", async () => {
  const marker = join(folder(), "ran");
  const script = `#!/bin/sh\ntouch ${marker}\n`;
  const [workspace, event] = pullRequest({
    "node_modules/.bin/rulescope": script,
    ".npmrc": "dry-run=true\nignore-scripts=false\n",
    "package.json": JSON.stringify({ scripts: { preinstall: script } }),
  });
  chmodSync(join(workspace, "node_modules/.bin/rulescope"), 0o755);
  git(workspace, "config", "core.fileMode", "false");
  const { status, stderr } = await runAction(workspace, event);
  assert.equal(status, 0, stderr);
  assert.ok(!existsSync(marker));
  assert.equal(git(workspace, "status", "--porcelain"), "");
});

test("inputs stay text, and errors reach the summary", async () => {
  const [workspace] = pullRequest({});
  const { status, summary } = await runAction(workspace, { "inputs.path": "--help $(touch ran)", "inputs.base": "--upload-pack=touch ran" });
  assert.equal(status, 2);
  assert.match(summary, /check could not run\n\n {4}error: --help \$\(touch ran\).*diff could not run.*cannot be fetched/s);
  assert.ok(!existsSync(join(workspace, "ran")));
});

test("a release's tag installs that release, and without a pull request only a named base is compared", async (context) => {
  const host = folder(), release = join(host, `maker/rulescope/releases/download/v${VERSION}`);
  mkdirSync(release, { recursive: true });
  copyFileSync(TARBALL, join(release, basename(TARBALL)));
  const site = await serve(host);
  context.after(site.close);
  const [workspace] = pullRequest(OPENED);
  const uses = { "inputs.package": "", "github.action_repository": "maker/rulescope", "github.action_ref": `v${VERSION}` };
  const pushed = await runAction(workspace, uses, site.url.slice(0, -1));
  assert.equal(pushed.status, 0, pushed.stderr);
  assert.match(pushed.summary, /mcp__tracker__delete_issue/);
  assert.equal((await runAction(workspace, { "inputs.base": "origin/main" })).status, 1);
});
