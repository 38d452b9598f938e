import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { launchChromium } from "../browser/support/browser.mjs";
import { ENV, SOUND, folder, installed, output, run } from "./support.mjs";

const { command } = installed();

/** Starts `open` with a stand-in for the browser, which writes down its argument. */
async function open(cwd, ...args) {
  const browser = join(folder({ browser: '#!/bin/sh\nprintf %s "$1" >"$0.part" && mv "$0.part" "$0.opened"\n' }), "browser");
  chmodSync(browser, 0o755);
  const child = spawn(command, ["open", ...args], { cwd, env: { ...ENV, BROWSER: browser }, stdio: ["ignore", "pipe", "ignore"] });
  after(() => child.kill());
  const [link] = await once(createInterface(child.stdout), "line");
  async function opened() {
    while (!existsSync(`${browser}.opened`)) await pause(25);
    return readFileSync(`${browser}.opened`, "utf8");
  }
  return { child, link, url: link.split("#")[0], opened, hasOpened: () => existsSync(`${browser}.opened`) };
}

const PATIENT = { timeout: 180_000 };

test("the playground opens on the current project, and on a folder without configuration", PATIENT, async (context) => {
  const chromium = await launchChromium();
  context.after(() => chromium.close());
  const page = await chromium.newPage({ locale: "en-US" });
  page.setDefaultTimeout(60_000);

  const project = folder(SOUND);
  const { link, url, opened } = await open(project);
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal(link, output(command, ["link", "--base", url], { cwd: project }));
  await page.goto(await opened());
  assert.equal(await page.locator('[data-name="mcp__tracker__delete_issue"]').first().getAttribute("data-verdict"), "deny");

  await page.goto(await (await open(folder())).opened());
  await page.getByLabel("Deny rules").waitFor();
  assert.equal(await page.locator("[data-name]").count(), 0);
});

test("only the playground is served, and only under a name for loopback", PATIENT, async () => {
  const { url, child, hasOpened } = await open(folder(SOUND), "--no-browser");
  async function statusOf(path, host = "localhost") {
    const [response] = await once(get(url, { path, headers: { host }, agent: false }), "response");
    return response.resume().statusCode;
  }
  for (const path of ["/", "/docs/", "/style.css"]) assert.equal(await statusOf(path), 200, path);
  for (const path of ["/.mcp.json", "/.claude/settings.json", "/../package.json", "/%2e%2e%2fpackage.json", "/..\\package.json", "/..%5cpackage.json"]) {
    assert.equal(await statusOf(path), 404, path);
  }
  for (const host of ["site.example", "localhost.site.example", "127.0.0.1.site.example:80"]) assert.equal(await statusOf("/", host), 403, host);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
  assert.ok(!hasOpened());
});

test("--port is used, or refused with the cause", PATIENT, async () => {
  const first = await open(folder(), "--no-browser");
  const { port } = new URL(first.url);
  assert.match(run(command, ["open", "--port", port]).stderr, /^error: cannot listen on port \d+ \(EADDRINUSE\)/);
  first.child.kill();
  await once(first.child, "exit");
  assert.equal((await open(folder(), `--port=${port}`, "--no-browser")).url, first.url);
});

test("it has help of its own", () => {
  for (const args of [["open", "--help"], ["help", "open"]]) assert.match(output(command, args), /Usage: rulescope open.*--no-browser/s);
});

test("bad usage and unreadable input end it with 2", () => {
  for (const [args, cause] of [[["--port", "x"], /--port takes a number/], [["--port"], /--port takes a number/], [["missing.json"], /missing\.json/]]) {
    const { status, stdout, stderr } = run(command, ["open", ...args], { timeout: 60_000 });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
});

test("a link that no program could take as an argument is printed, and the page opens without it", PATIENT, async () => {
  const servers = [{ name: "large", tools: Array.from({ length: 300 }, () => randomBytes(400).toString("hex")) }];
  const { link, url, opened } = await open(folder({ "large.json": JSON.stringify({ servers }) }), "large.json");
  assert.ok(link.length > 2 ** 17);
  assert.equal(await opened(), url);
});
