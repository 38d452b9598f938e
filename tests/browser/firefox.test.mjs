// Playwright drives only its own build of Firefox, so this test uses Puppeteer, over WebDriver BiDi.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findBrowser } from "../../scripts/lib/find-browser.mjs";
import { writeFiles } from "../bench/inputs.mjs";
import { PROJECT } from "./support/samples.mjs";
import { site, temporaryFolder } from "./support/site.mjs";

const executablePath = findBrowser("firefox");

test("in Firefox: import, fix, type, share, open the link, and read an embed", { skip: !executablePath && "Firefox is not installed" }, async (t) => {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000, defaultViewport: { width: 1280, height: 900 } });
  t.after(() => firefox.close());
  const errors = [];
  const open = async (url) => {
    const page = await firefox.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(url);
    return page;
  };
  const page = await open(`${site.url}?lang=en`);
  const press = (name) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
  const verdict = (name, verdict) => `[data-name="${name}"][data-verdict="${verdict}"]`;
  await page.waitForSelector("[data-collision]");

  const folder = writeFiles(temporaryFolder(), PROJECT);
  await (await page.$("input[type=file][multiple]")).uploadFile(...Object.keys(PROJECT).map((path) => join(folder, path)));
  await page.waitForSelector('[aria-busy="false"] [data-code="rule-matches-nothing"]');
  await press("Fix…");
  await press("Apply");
  await page.waitForSelector(verdict("mcp__tracker__purge", "deny"));
  await page.type("#rules-project-ask", "mcp__tracker__s*");
  await page.waitForSelector(verdict("mcp__tracker__search", "ask"));

  await press("Share");
  const link = await (await page.waitForSelector("#share-link")).evaluate((it) => it.value);
  await (await open(link)).waitForSelector(verdict("mcp__tracker__search", "ask"));

  const manual = await open(`${site.url}docs/embedding.html`);
  const frame = await (await manual.waitForSelector("rulescope-embed >>> iframe")).contentFrame();
  await frame.waitForSelector("[data-collision]");
  assert.deepEqual(errors, []);
});
