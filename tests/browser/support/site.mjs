// One browser and one server for each test file. The site is always under a sub-path and a strict policy,
// and every visit fails on an uncaught error, a broken policy or a request to another origin.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { serve } from "../../../packages/npm/lib/static-server.mjs";
import { DIST, launchChromium } from "./browser.mjs";

// Only a failing test waits this long.
const PATIENCE = Number(process.env.RULESCOPE_PATIENCE ?? 60_000);

export const site = await serve(DIST, { base: "/some/path/" });
const browser = await launchChromium();
const scratch = mkdtempSync(join(tmpdir(), "rulescope-"));
const contexts = [];
const faults = [];

afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser.close();
  site.close();
  rmSync(scratch, { recursive: true });
});

export const temporaryFolder = () => mkdtempSync(join(scratch, "case-"));

/** A blank tab of a new visitor. `hosts` are the other origins that it may reach. */
export async function newTab({ hosts = [], expectedError = /$^/, ...options } = {}) {
  const context = await browser.newContext({ locale: "en-US", viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
  contexts.push(context);
  context.setDefaultTimeout(PATIENCE);
  const origins = [site.url, ...hosts].map((url) => new URL(url).origin);
  const report = (fault) => expectedError.test(fault) || faults.push(fault);
  context.on("weberror", (error) => report(`uncaught: ${error.error().message}`));
  context.on("console", (message) => /Content Security Policy|panicked/.test(message.text()) && report(message.text()));
  context.on("request", (request) => origins.includes(new URL(request.url()).origin) || report(`request to ${request.url()}`));
  context.on("response", (response) => response.status() < 400 || response.url().endsWith("favicon.ico") || report(`${response.status()}: ${response.url()}`));
  return context.newPage();
}

/** A new visitor at an address relative to the site, once the page has started. */
export async function visit(address = "", options = {}) {
  const page = await newTab(options);
  await page.goto(site.url + address);
  await started(page);
  return page;
}

export const started = (page) => page.locator("#summary").waitFor();

/** Retries until `check` stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(25);
    }
  }
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));

export const says = (locator, pattern) => eventually(async () => assert.match((await locator.allInnerTexts()).join("\n"), pattern));
