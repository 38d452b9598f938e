import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../bench/inputs.mjs";
import { ROOT } from "./support/browser.mjs";
import { rulescope } from "./support/cli.mjs";
import { fragmentOf } from "./support/links.mjs";
import { button, chooseFiles, dialog, download, drop, exportAs, field, fileCards, finding, openDialog, pasteText, row, rows, settled, showsVerdicts } from "./support/page.mjs";
import { MCP, PROJECT, PROJECT_VERDICTS, SETTINGS, dbVerdicts, withRules } from "./support/samples.mjs";
import { becomes, says, temporaryFolder, visit } from "./support/site.mjs";

const FILES = { ".mcp.json": MCP, "settings.json": SETTINGS };
const project = (more) => writeFiles(temporaryFolder(), { ...PROJECT, ...more });
const noise = { "node_modules/x/.mcp.json": '{"mcpServers": {"stray": {"command": "x"}}}', "README.md": "mcp__stray__tool" };

const ways = {
  "chosen files": (page) => chooseFiles(page, FILES),
  "dropped files": (page, folder = project()) => drop(page, Object.keys(PROJECT).map((path) => join(folder, path))),
  "a chosen folder": (page) => page.getByLabel("Choose a folder").setInputFiles(project(noise)),
  "a dropped folder": (page) => drop(page, [project(noise)]),
};
for (const [name, give] of Object.entries(ways)) {
  test(`the example gives way to ${name}`, async () => {
    const page = await visit();
    await give(page);
    await showsVerdicts(page, PROJECT_VERDICTS);
    assert.equal(await field(page, "Server name").inputValue(), "tracker");
    await says(finding(page, "rule-matches-nothing"), /settings\.json:5/);
    await button(page, "Undo").click();
    await page.locator("[data-collision]").first().waitFor();
  });
}

test("a folder gives the same rows and findings in the page as on the command line", async () => {
  const folder = project({ ".claude/settings.local.json": '{"permissions": {"allow": ["mcp__*", "mcp__tracker"], "ask": ["mcp__tracker__edit"]}}' });
  const report = JSON.parse(rulescope(["check", folder, "--format", "json"]));
  const page = await visit();
  await drop(page, [folder]);
  await showsVerdicts(page, Object.fromEntries([...report.tools, ...report.assumedTools].map((tool) => [tool.name, tool.verdict])));
  await settled(page);
  for (const more of await button(page, /^Show all/).all()) await more.click();
  await becomes(() => page.locator("[data-code]").evaluateAll((found) => found.map((it) => it.dataset.code)), report.findings.map((it) => it.code));
});

test("a paste anywhere on the page is imported, even as a fragment in a Markdown fence", async () => {
  const page = await visit("", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), '```json\n"permissions": {"deny": ["mcp__db__drop"]}\n```');
  await page.keyboard.press("ControlOrMeta+V");
  await showsVerdicts(page, { mcp__db__drop: "deny" });
});

test("Claude Code's init message gives the real tools", async () => {
  const page = await visit();
  await pasteText(page, readFileSync(join(ROOT, "tests/samples/init.json"), "utf8"));
  await row(page, "mcp__github__get_issue").waitFor();
});

test("text that is no config is refused, and neither it nor the scenario is lost", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await pasteText(page, "Dear colleague, how are you?");
  await says(dialog(page).getByRole("alert"), /\w/);
  assert.equal(await field(page, "Text to import").inputValue(), "Dear colleague, how are you?");
  await showsVerdicts(page, dbVerdicts("ask", "ask"));
});

test("one bad file does not stop the others", async () => {
  const page = await visit();
  await chooseFiles(page, { ...FILES, "photo.png": Buffer.from([0x89, 0x50, 0, 0xff, 0xfe, 1]) });
  await showsVerdicts(page, PROJECT_VERDICTS);
  await (await fileCards(page)).filter({ hasText: "photo.png" }).getByRole("img", { name: "Error" }).waitFor();
});

test("a settings file that Claude Code ignores is not in force until it is repaired", async () => {
  const page = await visit();
  await chooseFiles(page, { ".mcp.json": MCP, "settings.json": '{\n"permissions": {\n"deny": ["mcp__tracker__purge"],\n}\n}' });
  await says(finding(page, "settings-file-ignored"), /comma.*settings\.json:3/s);
  assert.ok(!(await rows(page)).some(([, verdict]) => verdict === "deny"));
  await says((await fileCards(page)).filter({ hasText: "settings.json" }), /Claude Code ignores this file/);
  await button(page, "Repair").click();
  await showsVerdicts(page, { mcp__tracker__purge: "deny" });
});

for (const [encoding, encode] of [["UTF-8", Buffer.from], ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)], ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")]]) {
  test(`a fixed file in ${encoding} comes back with only the fix changed`, async () => {
    const page = await visit();
    await chooseFiles(page, { ...FILES, "settings.json": encode(SETTINGS) });
    await button(finding(page, "rule-matches-nothing"), "Show fixes").click();
    await button(page, "Apply").first().click();
    const exported = await openDialog(page, "Export");
    await says(exported.locator(".diff"), /-.*trakcer.*\+.*tracker__purge/s);
    assert.deepEqual(await download(page, button(exported, "Download")), encode(SETTINGS.replace("trakcer", "tracker")));
  });
}

test("each exported form can be pasted back with the same verdicts", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db__query"], deny: ["mcp__db__drop_table"] })));
  await openDialog(page, "Export");
  for (const format of ["Settings", "CLI flags", "SDK options", "Scenario"]) {
    const text = await exportAs(page, format);
    const other = await visit();
    await pasteText(other, text);
    await showsVerdicts(other, dbVerdicts("allow", "deny"));
  }
});

test("the catalogue adds a server with its recorded tools", async () => {
  const page = await visit(fragmentOf({ servers: [] }));
  await button((await openDialog(page, "Catalogue")).locator(".offer", { hasText: "server-memory" }), "Add").click();
  await row(page, "mcp__memory__read_graph").waitFor();
});

test("a server's card says whether the catalogue recorded its tools", async () => {
  const page = await visit();
  const mcpServers = { wiki: { type: "http", url: "https://mcp.deepwiki.com/mcp" }, web: { command: "npx", args: ["@playwright/mcp"] } };
  await chooseFiles(page, { ".mcp.json": JSON.stringify({ mcpServers }) });
  await says(page.locator("#servers-0"), /Not recorded: taken from docs\./);
  await says(page.locator("#servers-1"), /Recorded from @playwright\/mcp/);
});

test("leaving with edits that were not exported asks first", async () => {
  const page = await visit();
  await chooseFiles(page, FILES);
  await field(page, "Ask rules").pressSequentially("mcp__tracker");
  const [prompt] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(prompt.type(), "beforeunload");
  await prompt.dismiss();
  assert.equal(await field(page, "Ask rules").inputValue(), "mcp__tracker");
});

test("a scenario file with a mistyped key is refused by name, and changes nothing", async () => {
  const page = await visit(fragmentOf(withRules({})));
  const buffer = Buffer.from(JSON.stringify(withRules({ denny: ["mcp__db"] })));
  await page.getByLabel("Choose files").setInputFiles({ name: "scenario.json", mimeType: "application/json", buffer });
  await says(page.getByRole("main"), /Unknown key denny/);
  await showsVerdicts(page, dbVerdicts("ask", "ask"));
});
