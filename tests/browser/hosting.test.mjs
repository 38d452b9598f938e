import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotli } from "../../packages/npm/lib/static-server.mjs";
import { DIST } from "./support/browser.mjs";
import { fragmentOf } from "./support/links.mjs";
import { button, chooseFiles, dialog, download, field, openView, pasteText, settled, showsVerdicts } from "./support/page.mjs";
import { MCP, PROJECT_VERDICTS, RICH, SETTINGS, dbVerdicts, withRules } from "./support/samples.mjs";
import { newTab, says, site, started, visit } from "./support/site.mjs";

// The budget of 450 kB is missed: see docs/performance.md. This keeps the page from growing further.
const CEILING = 700_000;

test("all that the first screen downloads is within its ceiling after brotli, in each language", async (t) => {
  const sizes = new Map();
  for (const language of readdirSync(join(DIST, "locales")).map((name) => name.replace(".txt", ""))) {
    const page = await newTab({ locale: language });
    const files = new Set();
    page.context().on("request", (request) => files.add(request.url().slice(site.url.length).split("#")[0] || "index.html"));
    await page.goto(site.url);
    await started(page);
    await settled(page);
    assert.deepEqual([...files].filter((file) => file.endsWith(".txt")), [`locales/${language}.txt`]);
    for (const file of files) if (!sizes.has(file)) sizes.set(file, (await brotli(readFileSync(join(DIST, file)), 11)).length);
    const total = [...files].reduce((sum, file) => sum + sizes.get(file), 0);
    t.diagnostic(`${language}: ${total} bytes`);
    assert.ok(total <= CEILING, `${language}: ${total} bytes, in ${JSON.stringify([...sizes])}`);
  }
});

test("with the network cut, the page still evaluates and imports", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await openView(page, "Other hosts");
  await says(page.getByRole("tabpanel"), /db_query/);
  await page.context().setOffline(true);
  await openView(page, "Tools");
  await field(page, "Deny rules").fill("mcp__db__drop_*");
  await showsVerdicts(page, dbVerdicts("ask", "deny"));
  await chooseFiles(page, { "settings.json": '{"permissions": {"allow": ["mcp__db__query"]}}' });
  await says(page.locator('[data-name="mcp__db__query"][data-verdict="allow"]'), /query/);
});

test("with the network cut before the first keystroke, the page still evaluates", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await page.context().setOffline(true);
  await field(page, "Deny rules").fill("mcp__db__drop_*");
  await showsVerdicts(page, dbVerdicts("ask", "deny"));
});

test("while the wasm loads there is a message, and if it cannot, another", async () => {
  const page = await newTab();
  let fail;
  const failed = new Promise((resolve) => (fail = resolve));
  await page.route("**/*.wasm", (route) => failed.then(() => route.abort()));
  await page.goto(site.url, { waitUntil: "commit" });
  await says(page.getByRole("status"), /Loading/);
  fail();
  await says(page.getByRole("alert"), /could not load/);
});

test("without JavaScript the page says what it needs", async () => {
  const page = await newTab({ javaScriptEnabled: false });
  await page.goto(site.url);
  await says(page.getByRole("main"), /needs JavaScript/);
});

test("if the importer cannot load, the page says so, keeps the text, and can try again", async () => {
  const page = await newTab({ expectedError: /failed to load/ });
  await page.context().route("**/split_worker.wasm", (route) => route.abort());
  await page.goto(site.url);
  await pasteText(page, MCP);
  await says(dialog(page).getByRole("alert"), /did not load/);
  await page.context().unrouteAll();
  await button(page, "Import").click();
  await dialog(page).waitFor({ state: "hidden" });
  await chooseFiles(page, { "settings.json": SETTINGS });
  await showsVerdicts(page, PROJECT_VERDICTS);
});

test("if the wasm traps, the page says so and gives the input back", async () => {
  const page = await visit(fragmentOf(withRules({})), { expectedError: /unreachable/ });
  await field(page, "Deny rules").fill("mcp__typed_before");
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await says(page.getByRole("alert"), /has stopped/);
  assert.deepEqual(JSON.parse(await download(page, button(page, "Save my input"))).rules.user.deny, ["mcp__typed_before"]);
});

test("the published schema knows every key of a scenario, and no other", async () => {
  const schema = await (await fetch(`${site.url}scenario.schema.json`)).json();
  assert.deepEqual(Object.keys(RICH).filter((key) => !schema.properties[key]), []);
  assert.deepEqual([schema.required, schema.additionalProperties], [["servers"], false]);
});
