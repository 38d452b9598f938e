// Several steps in a row: every edit reaches its own file, and no other.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../bench/inputs.mjs";
import { scenarioIn } from "./support/links.mjs";
import { button, chooseFiles, chooseFolder, closeDialog, dialog, download, drop, exportedFiles, field, fileCards, openDialog, openView, pasteText, picker, retype, settled, showsVerdicts, values } from "./support/page.mjs";
import { PROJECT, PROJECT_VERDICTS } from "./support/samples.mjs";
import { becomes, says, started, temporaryFolder, visit } from "./support/site.mjs";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const SERVERS = { docs: { command: "docs-server" }, db: { command: "db-server", env: { TOKEN: "hunter2" } } };
const guard = (matcher) => ({ matcher, hooks: [{ type: "command", command: "guard.sh" }] });
const folderOf = (settings) => writeFiles(temporaryFolder(), { ".mcp.json": json({ mcpServers: SERVERS }), ".claude/settings.json": json(settings) });
const serverNames = (page) => () => values(field(page, "Server name"));

async function withProject(settings = { permissions: { allow: ["mcp__docs"] } }) {
  const page = await visit();
  await chooseFolder(page, folderOf(settings));
  return page;
}

async function addServer(page, name) {
  await button(page, "Add server").click();
  await page.keyboard.type(name);
}

const exportedJson = async (page) => Object.fromEntries(Object.entries(await exportedFiles(page)).map(([path, text]) => [path, JSON.parse(text)]));

/** Whether the page would stop the user from leaving. */
const warnsOnLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a renamed server keeps its entry when another is added", async () => {
  const page = await withProject();
  await retype(field(page, "Server name").last(), "store");
  await addServer(page, "slack");
  const { mcpServers } = (await exportedJson(page))[".mcp.json"];
  assert.deepEqual([Object.keys(mcpServers), mcpServers.store], [["docs", "store", "slack"], SERVERS.db]);
});

test("a new server takes nothing over from a removed one", async () => {
  const page = await withProject({ enabledMcpjsonServers: ["db"] });
  await button(page, "Remove db").click();
  await addServer(page, "slack");
  const files = await exportedJson(page);
  assert.deepEqual(Object.keys(files[".mcp.json"].mcpServers), ["docs", "slack"]);
  assert.doesNotMatch(JSON.stringify(files), /db-server|hunter2|\["slack"\]/);
});

test("a fixed hook stays when another is added", async () => {
  const page = await withProject({ hooks: { PreToolUse: [guard("Bash"), guard("mcp__db")] } });
  await field(page, "Hook matcher").last().press("End");
  await page.keyboard.type("__.*");
  await button(page, "Add hook").click();
  await page.keyboard.type("Write");
  const { PreToolUse } = (await exportedJson(page))[".claude/settings.json"].hooks;
  assert.deepEqual([PreToolUse.slice(0, 2), PreToolUse[2].matcher], [[guard("Bash"), guard("mcp__db__.*")], "Write"]);
});

test("a folder that is imported again after a reload has no change", async () => {
  const folder = folderOf({ permissions: { allow: ["Bash(deploy --token abc)", "mcp__docs"] } });
  const page = await visit();
  await chooseFolder(page, folder);
  await becomes(() => scenarioIn(page.url()).rules.project.allow.length, 2);
  await page.reload();
  await started(page);
  assert.doesNotMatch(await field(page, "Allow rules").inputValue(), /abc/);
  await chooseFolder(page, folder);
  assert.equal(await field(page, "Allow rules").inputValue(), "Bash(deploy --token abc)\nmcp__docs");
  assert.equal(await button(page, "Keep what I typed").count(), 0);
  await says(await openDialog(page, "Export"), /None of your files has changed/);
});

test("another project replaces the first and its edits, after a warning", async () => {
  const page = await withProject();
  const other = writeFiles(temporaryFolder(), PROJECT);
  await field(page, "Deny rules").pressSequentially("mcp__db");
  await chooseFolder(page, other);
  await says(dialog(page), /edits to .claude\/settings\.json/);
  await button(page, "Cancel").click();
  assert.equal(await field(page, "Deny rules").inputValue(), "mcp__db");
  await chooseFolder(page, other);
  await button(page, "Drop the edits").click();
  await showsVerdicts(page, PROJECT_VERDICTS);
  await says(await openDialog(page, "Export"), /None of your files has changed/);
});

test("a folder replaces an edited example, and what was typed is offered back", async () => {
  const page = await visit();
  await field(page, "Ask rules").pressSequentially("x");
  await chooseFolder(page, writeFiles(temporaryFolder(), PROJECT));
  await showsVerdicts(page, PROJECT_VERDICTS);
  await becomes(serverNames(page), ["tracker"]);
  await button(page, "Keep what I typed").click();
  assert.deepEqual(await exportedJson(page), { "HOME/.claude/settings.json": { permissions: { ask: ["x"] } } });
});

test("the user's settings and the project's stand side by side", async () => {
  const both = { mcp__a__x: "allow", mcp__b__y: "deny" };
  const [own, project] = [{ allow: ["mcp__a__x"] }, { deny: ["mcp__b__y"] }].map((permissions) => json({ permissions }));
  const page = await visit();
  await chooseFiles(page, { "settings.json": own });
  await fileCards(page);
  await picker(page, "Layer of settings.json").selectOption("user");
  await settled(page);
  await chooseFiles(page, { "settings.json": project });
  await showsVerdicts(page, both);

  const other = await visit();
  await drop(other, [writeFiles(temporaryFolder(), { ".claude/settings.json": project })]);
  await showsVerdicts(other, { mcp__b__y: "deny" });
  await drop(other, [join(writeFiles(temporaryFolder(), { ".claude/settings.json": own }), ".claude")]);
  await showsVerdicts(other, both);
});

const OLD = json({ permissions: { allow: ["mcp__db"], deny: ["mcp__db__drop"] } });
const NEW = json({ permissions: { allow: ["mcp__db"] } });

test("a file of another name replaces the pinned one's counterpart", async () => {
  const page = await visit();
  await chooseFiles(page, { "settings.json": OLD });
  await openView(page, "Compare");
  await button(page, "Pin this scenario").click();
  await chooseFiles(page, { "settings (1).json": NEW });
  await says(page.getByRole("tabpanel"), /Gains access.*mcp__db__drop/s);
});

test("each side of Compare takes its own files", async () => {
  const page = await visit();
  await openView(page, "Compare");
  await chooseFiles(page, { "old.json": OLD }, "Old files…");
  await says(page.locator(".conclusion"), /Nothing gains/);
  await chooseFiles(page, { "new.json": NEW }, "New files…");
  await says(page.getByRole("tabpanel"), /Before.*rules: 2.*After.*rules: 1.*Gains access.*mcp__db__drop/s);
});

test("two listings of the same servers count each once", async () => {
  const names = ["github", "git.lab", "plugin:kit:db", "claude.ai Gmail", "claude.ai Google Drive", "docs", "memory"];
  const tools = names.map((name) => `mcp__${name.replaceAll(/[^\w-]/g, "_")}__list`);
  const page = await visit();
  await pasteText(page, names.map((name) => `${name}: https://example.org/mcp - ✔ Connected`).join("\n"));
  await dialog(page).waitFor({ state: "hidden" });
  await pasteText(page, JSON.stringify({ type: "system", subtype: "init", tools, mcp_servers: names.map((name) => ({ name, status: "connected" })) }));
  await showsVerdicts(page, Object.fromEntries(tools.map((name) => [name, "ask"])));
  assert.equal(await field(page, "Server name").count(), 7);
  assert.equal(await page.locator('[data-severity="error"], [data-severity="warning"]').count(), 0);
});

test("allowedMcpServers follows a rename", async () => {
  const page = await withProject({ allowedMcpServers: [{ serverName: "docs" }, { serverName: "db" }] });
  await retype(field(page, "Server name").last(), "docs2");
  assert.deepEqual((await exportedJson(page))[".claude/settings.json"].allowedMcpServers, [{ serverName: "docs" }, { serverName: "docs2" }]);
});

test("the warning on leaving stays until every changed file is downloaded", async () => {
  const page = await withProject();
  assert.equal(await warnsOnLeaving(page), false);
  await addServer(page, "slack");
  await picker(page, "Layer of the rules below").selectOption("local");
  await field(page, "Deny rules").pressSequentially("mcp__slack");
  const exported = await openDialog(page, "Export");
  const card = (path) => exported.locator(`[data-path="${path}"]`);
  await says(page.getByRole("dialog"), /Not among the files that you imported:.*settings\.local\.json.*would replace it/);
  await says(card(".claude/settings.local.json"), /new.*belongs at .claude\/settings\.local\.json/s);
  await says(card(".mcp.json"), /belongs at .mcp\.json.*leading dot/s);
  await download(page, button(card(".mcp.json"), "Download"));
  await says(card(".mcp.json"), /exported/);
  assert.equal(await warnsOnLeaving(page), true);
  await download(page, button(card(".claude/settings.local.json"), "Download"));
  await becomes(() => warnsOnLeaving(page), false);
});

test("pasted settings are exported under a settings file's name, with nothing masked", async () => {
  const page = await visit();
  await pasteText(page, json({ permissions: { allow: ["Bash(deploy --token abc)"] } }));
  await dialog(page).waitFor({ state: "hidden" });
  await field(page, "Deny rules").pressSequentially("mcp__db");
  const [[path, settings]] = Object.entries(await exportedJson(page));
  assert.match(path, /\.claude\/settings(\.local)?\.json$/);
  assert.deepEqual(settings.permissions, { allow: ["Bash(deploy --token abc)"], deny: ["mcp__db"] });
});

test("a snippet holds denied and disabled servers, or says that it does not", async () => {
  const page = await withProject({ deniedMcpServers: [{ serverName: "db" }], disabledMcpjsonServers: ["docs"] });
  const exported = await openDialog(page, "Export");
  for (const format of ["Settings", "CLI flags", "SDK options"]) {
    await button(exported, format).click();
    await settled(page);
    const shown = (await exported.innerText()) + (await exported.locator("#exported").inputValue());
    assert.match(shown, /denied.*disabled|disabled.*denied/is, format);
  }
  await closeDialog(page);
});

test("a folder that gives nothing says what to choose instead", async () => {
  const page = await visit();
  await chooseFolder(page, writeFiles(temporaryFolder(), { "README.md": "Safari shows no more than this." }));
  await says(page.getByRole("alert"), /hidden files.*Choose files.*\.claude\/settings\.json/s);
  await page.locator("[data-collision]").first().waitFor();
});
