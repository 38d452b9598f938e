import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { scenario } from "../bench/inputs.mjs";
import { fragmentOf, scenarioIn } from "./support/links.mjs";
import { VIEWS, button, chooseFiles, closeDialog, dialog, field, fileCards, openDialog, openView, overflowsSideways, row, settled, showsVerdicts, summary } from "./support/page.mjs";
import { MCP, RICH, SETTINGS, dbVerdicts, withRules } from "./support/samples.mjs";
import { becomes, says, visit } from "./support/site.mjs";
import { transcript } from "./support/transcripts.mjs";

/** Brings each view, dialog and unfolded part on screen, and collects what `inspect` finds there. */
async function faultsOnTour(options, inspect) {
  const faults = [];
  const look = async (page, place) => {
    await settled(page);
    faults.push(...(await inspect(page)).map((fault) => `${place}: ${fault}`));
  };
  await look(await visit(`?embed=1&controls=rules,servers,version,mode,noPrefix${fragmentOf(RICH)}&tool=mcp__a__read`, options), "embed");
  await look(await visit(fragmentOf({ servers: [] }), options), "empty");
  await look(await visit(fragmentOf(scenario("exact", 1)), options), "long lists");

  const page = await visit(`${fragmentOf(RICH)}&tool=mcp__a__read`, options);
  for (const name of [/^Show all/, "Show fixes", "Deny this", "Server options"]) await button(page, name).first().click();
  await field(page, "Try").fill("mcp__a__b__write");
  for (const view of VIEWS) {
    await openView(page, view);
    if (view === "Compare") {
      await button(page, "Pin this scenario").click();
      await field(page, "Deny rules").fill("mcp__a__read");
    }
    await look(page, view);
  }
  for (const name of ["Examples", "Paste text", "Catalogue", "Share", "Embed", "Export"]) {
    await openDialog(page, name);
    await look(page, name);
    await closeDialog(page);
  }

  await look(await visit("?embed=1#preset=chain", options), "embed of calls");
  const calls = [{ name: "Bash", input: { command: "npm test && git push" }, expect: "allow" }];
  const project = { allow: ["Bash(npm test *)", "Bash(cargo fmt)"], deny: ["Bash(git push *)", "Read(~/.ssh/**)", "Write(./.env)"] };
  const shell = await visit(fragmentOf({ servers: [], rules: { project }, calls, accepted: [{ code: "rule-redundant" }] }), options);
  await field(shell, "Try").fill("npm test && make && git push");
  for (const more of await button(shell, /^Show (all|the whole)/).all()) await more.click();
  for (const name of ["Accept", "0 accepted", "Folders"]) await button(shell, name).first().click();
  await field(shell, "Deny rules").press("End");
  await look(shell, "commands");
  await openView(shell, "Rules");
  await look(shell, "rules on commands");
  await chooseFiles(shell, { "session.jsonl": transcript(["git fetch", "git fetch", "npm test", "git push"]) });
  await shell.locator(".cause").first().getByRole("button").click();
  await button(shell, "How this was decided").click();
  await look(shell, "replay");

  const own = await visit("#1.damaged", options);
  await look(own, "damaged link");
  await field(own, "Ask rules").fill("mcp__typed");
  await chooseFiles(own, { ".mcp.json": MCP, "settings.json": SETTINGS, "settings.local.json": '{"permissions": {},}' });
  await field(own, "Ask rules").fill("mcp__tracker\nBash(deploy now)");
  await fileCards(own);
  await look(own, "imported files");
  await openDialog(own, "Export");
  await look(own, "diff");
  await closeDialog(own);
  await openDialog(own, "New");
  await look(own, "warning");
  return faults;
}

async function violations(page) {
  if (!(await page.evaluate(() => Boolean(window.axe)))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await window.axe.run({ iframes: false, resultTypes: ["violations"] })).violations);
  return found.map(({ id, nodes }) => `${id} at ${nodes.slice(0, 3).map((node) => node.target).join(", ")}: ${nodes[0].failureSummary}`);
}

async function overflow(page) {
  const inDialog = await page.locator("dialog[open]").evaluateAll((open) => open.some((it) => it.scrollWidth > it.clientWidth || it.offsetWidth > innerWidth));
  return inDialog || (await overflowsSideways(page)) ? ["scrolls sideways"] : [];
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in any view or dialog, ${colorScheme}`, async () => {
    assert.deepEqual(await faultsOnTour({ colorScheme }, violations), []);
  });
}

const screens = { "360 px": { viewport: { width: 360, height: 700 } }, "200% zoom": { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 } };
for (const [name, options] of Object.entries(screens)) {
  test(`at ${name}, every view and dialog works without scrolling sideways`, async () => {
    assert.deepEqual(await faultsOnTour(options, overflow), []);
  });
}

const isFocused = (target) => target.evaluate((it) => it === document.activeElement);

async function tabTo(page, target, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; !(await isFocused(target)); presses += 1) {
    assert.ok(presses < 150, `${key} never reaches ${target}`);
    await page.keyboard.press(key);
  }
}

test("by keyboard alone: type a rule, fix it, read the trace, change the view and share", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db"] })));
  const activate = (target) => tabTo(page, target).then(() => page.keyboard.press("Enter"));
  await tabTo(page, field(page, "Deny rules"));
  await page.keyboard.type("mcp__db__drop_tabel");
  await activate(button(page, "Show fixes"));
  await activate(button(page, "Apply").first());
  await showsVerdicts(page, dbVerdicts("allow", "deny"));
  assert.ok(await isFocused(summary(page)), "the focus moves to the result");
  await activate(row(page, "mcp__db__drop_table").getByRole("button"));
  await says(page.locator(".trace"), /mcp__db__drop_table/);
  await tabTo(page, page.getByRole("tab", { name: "Tools" }), "Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await becomes(() => isFocused(page.getByRole("tab", { name: "Calls", selected: true })), true);
  await tabTo(page, button(page, "Share"), "Shift+Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual(scenarioIn(await field(dialog(page), "Link").inputValue()).rules.user.deny, ["mcp__db__drop_table"]);
  await page.keyboard.press("Escape");
  await becomes(() => isFocused(button(page, "Share")), true);
  await page.keyboard.press("ControlOrMeta+z");
  await becomes(() => field(page, "Deny rules").inputValue(), "mcp__db__drop_tabel");
});

test("Tab walks through a long table without skipping a row", async () => {
  const page = await visit(fragmentOf(scenario("exact", 1)));
  await page.locator("tbody button").first().focus();
  for (let index = 3; index < 70; index += 1) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.closest("tr")?.ariaRowIndex), String(index));
    // Nobody presses a key twice within a frame.
    await page.locator(`tr[aria-rowindex="${index + 1}"]`).waitFor();
  }
});

test("a change in the result is announced from a region that stays in place", async () => {
  const page = await visit(fragmentOf(withRules({})));
  const region = await page.getByRole("status").filter({ hasText: "2 tools" }).elementHandle();
  await field(page, "Deny rules").fill("mcp__db");
  await becomes(() => region.evaluate((it) => it.isConnected && it.textContent.includes("2 blocked")), true);
});
