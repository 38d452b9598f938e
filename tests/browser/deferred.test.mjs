// The code that the first screen does without, on a network that is slow or fails.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf } from "./support/links.mjs";
import { button, dialog, field, settled, showsVerdicts } from "./support/page.mjs";
import { dbVerdicts, withRules } from "./support/samples.mjs";
import { becomes, newTab, says, site, started } from "./support/site.mjs";

const DEFERRED = "**/split_deferred.wasm";
const DB = fragmentOf(withRules({}));

/** A started page, and the function that lets its deferred code through. */
async function visitHeldBack(address) {
  const page = await newTab();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(DEFERRED, (route) => released.then(() => route.continue()));
  await page.goto(site.url + address);
  await started(page);
  return [page, release];
}

test("without the code, rules, Try and the script interface are judged, and the address follows", async () => {
  const [page] = await visitHeldBack(DB);
  const before = page.url();
  await field(page, "Deny rules").pressSequentially("mcp__db__drop_*");
  await showsVerdicts(page, dbVerdicts("ask", "deny"));
  await becomes(() => page.url() !== before, true);
  await field(page, "Try").pressSequentially("ls | wc -l");
  await says(page.locator(".tried .verdict").first(), /runs/);
  const report = await page.evaluate((scenario) => window.rulescope.evaluate(scenario), withRules({ deny: ["mcp__db"] }));
  assert.deepEqual(report.tools.map(({ verdict }) => verdict), ["deny", "deny"]);
});

test("a dialog and a view that are asked for early open when the code arrives", async () => {
  const [page, release] = await visitHeldBack(DB);
  await page.getByRole("tab", { name: "Versions" }).click();
  await says(page.getByRole("tabpanel"), /Working/);
  await button(page, "Share").click();
  release();
  await dialog(page).locator("#share-link").waitFor();
  await settled(page);
  assert.ok(await page.locator(".era").count());
});

test("the way to an input waits for its editor, and takes the focus only once", async () => {
  const hooks = [{ matcher: "mcp__db" }];
  const [page, release] = await visitHeldBack(fragmentOf({ ...withRules({}), hooks }));
  await button(page, "Go to the input").first().click();
  release();
  await becomes(() => page.evaluate(() => document.activeElement.value), "mcp__db");

  const [other, releaseOther] = await visitHeldBack(`${DB}&tool=mcp__db__query`);
  await field(other, "Deny rules").focus();
  releaseOther();
  await other.locator(".trace").waitFor();
  assert.equal(await other.evaluate(() => document.activeElement.id), "rules-user-deny");
});

test("if the code cannot load, the page says so, and tries again at the next request", async () => {
  const page = await newTab();
  await page.route(DEFERRED, (route) => route.abort());
  await page.goto(site.url + DB);
  await page.getByRole("tab", { name: "Versions" }).click();
  await says(page.getByRole("tabpanel").getByRole("alert"), /did not load/);
  await page.unrouteAll();
  await page.getByRole("tab", { name: "Matchers" }).click();
  await says(page.getByRole("tabpanel"), /mcp__db__query/);
});

test("a reload that cannot read what the tab stored fails, and leaves it for the next", async () => {
  const [page, release] = await visitHeldBack(DB);
  release();
  await field(page, "Deny rules").fill("Bash(mysql -psecret *)");
  await becomes(() => page.evaluate(() => JSON.stringify(sessionStorage).includes("-psecret")), true);
  await page.route(DEFERRED, (route) => route.abort());
  await page.reload();
  await says(page.getByRole("alert"), /could not load/);
  await page.unrouteAll();
  await page.reload();
  await becomes(() => field(page, "Deny rules").inputValue(), "Bash(mysql -psecret *)");
});

test("an embed that nobody touches fetches one module", async () => {
  const page = await newTab();
  const modules = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && modules.push(request.url().split("/").at(-1)));
  await page.goto(`${site.url}?embed=1${DB}`);
  await started(page);
  assert.deepEqual(modules, ["app_bg.wasm"]);
});
