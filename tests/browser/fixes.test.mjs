import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf } from "./support/links.mjs";
import { button, chooseFiles, exportedFiles, field, finding, openView, row, settled, showsVerdicts } from "./support/page.mjs";
import { dbVerdicts, withRules } from "./support/samples.mjs";
import { becomes, says, visit } from "./support/site.mjs";

test("a safe fix shows its effect first, and can be undone and redone", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db"], deny: ["mcp__db__drop_tabel"] })));
  const typo = finding(page, "rule-matches-nothing");
  await button(typo, "Show fixes").click();
  const safe = typo.locator(".offer", { has: page.getByText("safe", { exact: true }) });
  await says(safe, /mcp__db__drop_table\s+runs\s+becomes\s+hidden/);
  await button(safe, "Apply").click();
  await showsVerdicts(page, dbVerdicts("allow", "deny"));
  await becomes(() => typo.count(), 0);
  await button(page, "Undo").click();
  await becomes(() => field(page, "Deny rules").inputValue(), "mcp__db__drop_tabel");
  await button(page, "Redo").click();
  await showsVerdicts(page, dbVerdicts("allow", "deny"));
});

test("a safe fix takes one click, and a double click fixes no other finding", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db"], deny: ["mcp__db__drop_tabel", "mcp__db__qeury"] })));
  await button(page, "Fix").first().dblclick({ delay: 300 });
  await says(page.locator(".toast"), /drop_table/);
  await settled(page);
  await showsVerdicts(page, dbVerdicts("allow", "deny"));
});

test("Fix all applies the safe fixes in one step, and leaves the others", async () => {
  const [deny, allow] = ["Glob(./keys/**)\nWrite(./.env)", "mcp__db__qeury"];
  const page = await visit(fragmentOf(withRules({ allow: [allow], deny: deny.split("\n") })));
  await button(page, "Fix all").click();
  await says(page.locator(".toast"), /2 safe fixes.*1 more may widen access/);
  assert.deepEqual([await field(page, "Deny rules").inputValue(), await field(page, "Allow rules").inputValue()], ["Read(./keys/**)\nEdit(./.env)", allow]);
  await button(page, "Undo this").click();
  await becomes(() => field(page, "Deny rules").inputValue(), deny);
});

test("a misplaced setting is moved in its own file", async () => {
  const page = await visit();
  await chooseFiles(page, { "settings.json": '{"permissions": {"allow": ["mcp__db"]}, "deny": ["mcp__db__drop"]}' });
  await button(finding(page, "setting-misplaced"), "Fix").click();
  await becomes(() => field(page, "Deny rules").inputValue(), "mcp__db__drop");
});

test("a finding is accepted for its rule or its code, exported, read again and brought back", async () => {
  const settings = { "settings.json": JSON.stringify({ permissions: { deny: ["Write(./.env)", "Glob(./keys/**)"] } }) };
  const page = await visit();
  await chooseFiles(page, settings);
  const dead = finding(page, "rule-matches-nothing");
  await button(dead.first(), "Accept").click();
  await button(page, "Accept it for this rule").click();
  await becomes(() => dead.count(), 1);
  await button(dead, "Accept").click();
  await button(page, "Accept every rule-matches-nothing").click();
  await becomes(() => dead.count(), 0);
  const exported = await exportedFiles(page);
  assert.deepEqual(Object.keys(exported), ["rulescope.json"]);

  const again = await visit();
  await chooseFiles(again, { ...settings, ...exported });
  await button(again, "2 accepted").click();
  assert.equal(await finding(again, "rule-matches-nothing").count(), 0);
  await button(again, "Bring back").click();
  await becomes(() => finding(again, "rule-matches-nothing").count(), 2);
});

test("reviving an allow rule is marked as widening access", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db__qeury"] })));
  await button(page, "Fix").click();
  await says(page.locator(".offer", { hasText: "mcp__db__query" }), /may widen access/);
  await showsVerdicts(page, dbVerdicts("ask", "ask"));
});

test("a finding leads to the line that causes it", async () => {
  const page = await visit(fragmentOf(withRules({ deny: ["mcp__db__query", "mcp__db__drop_tabel"] })));
  await button(page, "Go to the input").click();
  await becomes(() => page.locator(":focus").evaluate((it) => it.value?.slice(it.selectionStart, it.selectionEnd)), "mcp__db__drop_tabel");
});

test("renaming a server rewrites its rules in one step", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db"], deny: ["mcp__db__drop_*"] })));
  await button(page, "Server options").click();
  await page.getByText(/^Rename/).click();
  await field(page, "New name").fill("store");
  await settled(page);
  await button(page, "Apply").click();
  await showsVerdicts(page, { mcp__store__query: "allow", mcp__store__drop_table: "deny" });
  await button(page, "Undo").click();
  await showsVerdicts(page, dbVerdicts("allow", "deny"));
});

test("a row writes the narrowest rule, or says why none works", async () => {
  const page = await visit(fragmentOf(withRules({ deny: ["mcp__db__drop_*"] })));
  await row(page, "mcp__db__query").getByRole("button").click();
  await button(page, "Allow this").click();
  await button(page, "Apply").click();
  await becomes(() => field(page, "Allow rules").inputValue(), "mcp__db__query");
  await row(page, "mcp__db__drop_table").getByRole("button").click();
  await button(page, "Allow this").click();
  await says(page.locator(".offers"), /mcp__db__drop_\*/);
  assert.equal(await button(page, "Apply").count(), 0);
});

test("a saved assertion fails when the rules change", async () => {
  const page = await visit(fragmentOf(withRules({ deny: ["mcp__db__drop_*"] })));
  await row(page, "mcp__db__drop_table").getByRole("button").click();
  await page.getByLabel("Save this verdict as an assertion").check();
  await openView(page, "Calls");
  await says(page.locator("#expect"), /holds/);
  await field(page, "Deny rules").fill("");
  await says(page.locator("#expect"), /fails/);
  await finding(page, "expectation-failed").waitFor();
});

test("a look-alike server is added with one click", async () => {
  const page = await visit(fragmentOf({ servers: [{ name: "git_hub", tools: ["search"] }], rules: { user: { allow: ["mcp__git_hub"] } } }));
  await openView(page, "Rules");
  await button(page, "Which other server could use this rule?").click();
  await button(page.locator(".offer", { hasText: "git.hub" }), "Add").click();
  await becomes(() => field(page, "Server name").evaluateAll((fields) => fields.map((it) => it.value)), ["git_hub", "git.hub"]);
});

test("Compare shows gains, also for tools that are not listed", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db"], deny: ["mcp__db__drop_*"] })));
  await openView(page, "Compare");
  await button(page, "Pin this scenario").click();
  const view = page.getByRole("tabpanel");
  await field(page, "Deny rules").fill("");
  await says(view, /Gains access.*mcp__db__drop_table/s);
  await field(page, "Deny rules").fill("mcp__db");
  await says(view, /Loses access.*mcp__db__query/s);
  assert.doesNotMatch(await view.innerText(), /Gains access/);
  await field(page, "Allow rules").fill("mcp__elsewhere");
  await says(view, /Gains access.*mcp__elsewhere__/s);
});

test("Compare gives a gain's witness with its file and line, and lets a narrower rule pass", async () => {
  const settings = (...allow) => ({ "settings.json": JSON.stringify({ permissions: { allow } }, null, 2) });
  const page = await visit();
  await chooseFiles(page, settings("Bash(git *)"));
  await openView(page, "Compare");
  await button(page, "Pin this scenario").click();
  const view = page.getByRole("tabpanel");
  await chooseFiles(page, settings("Bash(git fetch *)"), "New files…");
  await says(view, /Nothing gains.*Loses access.*Bash\(git /s);
  await chooseFiles(page, settings("Bash(git *)", "Bash(make lint)"), "New files…");
  await says(view, /Gains access.*Bash\(make lint\).*settings\.json, line 5.*asks\s+becomes\s+runs/s);
});

test("a server's row allows its read-only tools and asks for the rest, on the server's word", async () => {
  const tools = [{ name: "query", annotations: { readOnlyHint: true } }, "drop_table"];
  const page = await visit(fragmentOf({ servers: [{ name: "db", tools }] }));
  await button(page, "Allow the read-only tools, ask for the rest").click();
  await says(page.locator(".offer"), /may widen access.*the server's own claim/s);
  await button(page, "Apply").click();
  await showsVerdicts(page, dbVerdicts("allow", "ask"));
  assert.equal(await field(page, "Ask rules").inputValue(), "mcp__db__drop_table");
});

test("an allow glob on a server with no list gets a row that says what runs", async () => {
  const page = await visit(fragmentOf({ servers: [{ name: "db" }] }));
  await field(page, "Allow rules").pressSequentially("mcp__db__get_*");
  await says(page.locator("[data-glob]"), /mcp__db__get_\*\s+Any such tool\s+runs/);
  await field(page, "Deny rules").pressSequentially("mcp__*__*_secret");
  await says(page.locator("[data-glob]"), /Any such tool, except mcp__\*__\*_secret\s+runs/);
});
