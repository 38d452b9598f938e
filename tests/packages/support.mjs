// Everything is installed and run in a scratch folder outside the checkout, with a home of its own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { writeFiles } from "../bench/inputs.mjs";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PACKAGES = resolve(ROOT, process.env.RULESCOPE_PACKAGES ?? "target/debug/package");
export const VERSION = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1];
export const TARBALL = join(PACKAGES, `rulescope-${VERSION}.tgz`);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "rulescope-packages-")));
after(() => rmSync(scratch, { recursive: true }));

export const folder = (files = {}) => writeFiles(mkdtempSync(join(scratch, "folder-")), files);

export const ENV = { PATH: process.env.PATH, HOME: folder(), npm_config_update_notifier: "false" };

export const run = (program, args, { env, ...options } = {}) =>
  spawnSync(program, args, { cwd: scratch, encoding: "utf8", maxBuffer: Infinity, env: { ...ENV, ...env }, ...options });

/** The same, for a program that calls on a server in this process. */
export async function runAsync(program, args, { env, cwd }) {
  const child = spawn(program, args, { cwd, env: { ...ENV, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, status };
}

/** What a program prints, which must succeed. */
export function output(program, args, options) {
  const { status, stdout, stderr, error } = run(program, args, options);
  assert.equal(status, 0, error ?? stdout + stderr);
  return stdout.trim();
}

/** A new app with the tarball installed, offline. */
export function installed() {
  const app = folder({ "package.json": '{ "type": "module" }' });
  output("npm", ["install", "--offline", "--no-audit", "--no-fund", TARBALL], { cwd: app });
  return { app, home: join(app, "node_modules/rulescope"), command: join(app, "node_modules/.bin/rulescope") };
}

export const git = (cwd, ...args) => output("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args], { cwd });

export function commit(repository, files = {}) {
  git(writeFiles(repository, files), "add", "--all");
  git(repository, "commit", "--allow-empty", "--message", "Change");
  return git(repository, "rev-parse", "HEAD");
}

export function repository(files) {
  const made = folder();
  git(made, "init", "--initial-branch", "main");
  commit(made, files);
  return made;
}

export const settings = (permissions) => ({ ".claude/settings.json": JSON.stringify({ permissions }, null, 2) });

/** A project without mistakes, and a change after which Claude Code ignores its settings. */
export const SOUND = { ".mcp.json": '{ "mcpServers": { "tracker": { "command": "true" } } }', ...settings({ deny: ["mcp__tracker__delete_issue"] }) };
export const BROKEN = { ".claude/settings.json": '{ "permissions": { "deny": ["mcp__tracker__delete_issue",] } }' };

/** Runs the real pre-commit on the staged files of a project, with the hook of that repository. */
export function preCommit(project, hooks, { args = [], env } = {}) {
  const repos = [{ repo: hooks, rev: git(hooks, "rev-parse", "HEAD"), hooks: [{ id: "rulescope", args }] }];
  git(writeFiles(project, { ".pre-commit-config.yaml": JSON.stringify({ repos }) }), "add", "--all");
  return run("pre-commit", ["run", "--verbose"], { cwd: project, env });
}

export const needsPreCommit = { skip: run("pre-commit", ["--version"]).status !== 0 && "pre-commit is not installed" };
