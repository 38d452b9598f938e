import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { BROKEN, ENV, SOUND, VERSION, folder, installed, output, run } from "./support.mjs";

const { app, home, command } = installed();
const NATIVE = `native/${process.platform}-${process.arch}/rulescope`;

/** The installed launcher, with this script as its only native command. */
function launcherOf(script, path = NATIVE) {
  const copy = folder();
  for (const part of ["bin", "lib"]) cpSync(join(home, part), join(copy, part), { recursive: true });
  mkdirSync(dirname(join(copy, path)), { recursive: true });
  writeFileSync(join(copy, path), script, { mode: 0o755 });
  return join(copy, "bin/rulescope.mjs");
}

test("the package has the command's version, and neither scripts nor dependencies", () => {
  const manifest = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  assert.deepEqual(Object.keys(manifest).filter((key) => /scripts|dependencies/i.test(key)), []);
  assert.equal(manifest.version, VERSION);
  assert.equal(output("npx", ["--offline", "--no", "--", "rulescope", "--version"], { cwd: app }), `rulescope ${VERSION}`);
});

test("arguments, input, output and exit codes are the native command's", () => {
  const odd = folder({ "a b 'é' $HOME *.json": '{ "servers": [] }' });
  for (const [status, args, options] of [
    [0, ["check"], { cwd: folder(SOUND) }],
    [1, ["check", folder(BROKEN), "--format", "json"]],
    [2, ["check", "--no-such-flag"]],
    [0, ["check", "a b 'é' $HOME *.json"], { cwd: odd }],
    [0, ["check", "-"], { input: SOUND[".mcp.json"] }],
  ]) {
    const [launched, native] = [command, join(home, NATIVE)].map((program) => run(program, args, options));
    assert.deepEqual([launched.status, launched.stdout, launched.stderr], [status, native.stdout, native.stderr]);
  }
});

test("a signal reaches the command, and ends the launcher in the same way", async () => {
  const launcher = launcherOf("#!/bin/sh\necho $$\nexec sleep 600\n");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    const child = spawn(launcher, [], { env: ENV });
    const [pid] = await once(child.stdout, "data");
    child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    assert.throws(() => process.kill(Number(pid), 0), { code: "ESRCH" });
  }
});

test("a command that dies of a signal which Node ignores does not pass", () => {
  assert.equal(run(launcherOf("#!/bin/sh\nkill -PIPE $$\n"), []).status, 141);
});

test("a platform without a command that runs is told what to do", () => {
  const lacking = run(launcherOf("", "native/plan9-mips/rulescope"), ["check"]);
  assert.match(lacking.stderr, /^error: this package has no command for \w+-\w+, only for plan9-mips\. Build it/);
  const unfit = run(launcherOf("#!/no/such/loader\n"), ["open"]);
  assert.match(unfit.stderr, /^error: the command for \w+-\w+ cannot start here \(ENOENT\)\. Build it/);
  assert.deepEqual([lacking.status, unfit.status], [2, 2]);
});
