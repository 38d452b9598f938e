import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "../bench/inputs.mjs";
import { fragmentOf } from "./support/links.mjs";
import { button, dialog, field, openDialog, openView, picker, row, rows, settled } from "./support/page.mjs";
import { PRESETS, withRules } from "./support/samples.mjs";
import { becomes, eventually, says, visit } from "./support/site.mjs";

const view = (page) => page.getByRole("tabpanel");

test("the first screen says what it is for, shows a collision and asks the four questions", async () => {
  const page = await visit();
  await says(page.getByRole("main"), /Your files stay in this browser/);
  assert.ok((await page.locator("[data-collision]").count()) >= 2);
  for (const question of ["Why am I still asked?", "Why did my deny rule not work?", "Why does my hook never fire?", "Which server answered?"]) {
    await (await openDialog(page, question)).locator("[data-preset]").first().click();
    await dialog(page).waitFor({ state: "hidden" });
  }
});

test("each preset opens from the gallery, with its lesson and the verdicts that it expects", async () => {
  const page = await visit();
  for (const [id, { expect = {}, calls = [] }] of Object.entries(PRESETS)) {
    const card = (await openDialog(page, "Examples")).locator(`[data-preset="${id}"]`).first();
    const title = await card.locator("strong").innerText();
    await card.click();
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    await becomes(() => new URL(page.url()).hash, `#preset=${id}`);
    const shown = await rows(page);
    const expected = Object.entries(expect).filter(([name]) => shown.some((it) => it[0] === name));
    const judged = await page.locator(".call .judged-call > .call-line .verdict").evaluateAll((all) => all.map((it) => it.classList[1]));
    const kept = calls.flatMap((call, index) => (call.expect ? [[judged[index], call.expect]] : []));
    assert.ok(expected.length + kept.length > 0, id);
    for (const [verdict, wanted] of kept) assert.equal(verdict, wanted, id);
    for (const [name, verdict] of expected) assert.ok(shown.some((it) => it[0] === name && it[1] === verdict), `${id}: ${name}`);
  }
});

test("a row unfolds into its trace, with the evidence", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db"], ask: ["mcp__db__drop_*"] })));
  await row(page, "mcp__db__drop_table").getByRole("button").click();
  await says(page.locator(".trace"), /mcp__db__drop_\*.*mcp__db\b/s);
  await says(page.locator(".trace"), /recorded/i);
});

test("the caret on a rule lights up its tools", async () => {
  const page = await visit(fragmentOf(withRules({ deny: ["mcp__db__drop_*", "mcp__db__q*"] })));
  const lit = () => page.locator("[data-lit]").evaluateAll((rows) => rows.map((it) => it.dataset.name));
  await field(page, "Deny rules").press("ControlOrMeta+Home");
  await becomes(lit, ["mcp__db__drop_table"]);
  await page.keyboard.press("ArrowDown");
  await becomes(lit, ["mcp__db__query"]);
});

test("the Rules view says what a rule decides, where it loses and why it is ignored", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["mcp__db", "mcp__*", "Bash(git *)"], ask: ["mcp__db__drop_*"] })));
  await openView(page, "Rules");
  const allowed = view(page).locator('[data-list="allow"]');
  await says(allowed.nth(0), /First match for\s+mcp__db__query.*An earlier rule wins for\s+mcp__db__drop_table/s);
  await says(allowed.nth(1), /ignore|skip/);
  await says(allowed.nth(2), /Matches\s+git/);
});

test("the Versions view shows the change at 2.1.299, and a span selects its version", async () => {
  const page = await visit("#preset=separator&view=versions");
  await says(view(page), /From 2\.1\.299.*mcp__a__b__/s);
  await button(view(page), /2\.1\.298/).click();
  await becomes(() => picker(page, "Claude Code").inputValue(), "2.1.298");
});

test("Compare puts the worst gain first, calls a denied call refused, and folds tools that change alike", async () => {
  const servers = [{ name: "db", tools: [..."abcdef"] }];
  const page = await visit(fragmentOf({ servers, rules: { user: { deny: ["Read(./.env)"] } } }));
  await openView(page, "Compare");
  await button(page, "Pin this scenario").click();
  await field(page, "Allow rules").fill("mcp__db\nBash(make build)");
  await field(page, "Deny rules").fill("");
  await says(view(page).locator(".change").first(), /\.env\) lifted.*refused.*runs/s);
  await says(view(page).locator(".change", { hasText: "6 tools" }), /After: mcp__db\s+6 tools: a, b, c, d, e and f/);
});

test("findings that read alike share a row, with a link to each place", async () => {
  const hooks = ["Bash(git push*)", "Bash(git commit*)", "Bash(rm *)"].map((matcher) => ({ matcher }));
  const page = await visit(fragmentOf({ servers: [], hooks }));
  await becomes(() => button(page.locator(".finding"), "Go to the input").count(), 3);
  assert.equal(await page.locator(".finding").count(), 1);
});

test("Try says once what several hooks have in common", async () => {
  const page = await visit(fragmentOf({ servers: [], hooks: Array(3).fill({ matcher: "Bash" }) }));
  await page.locator("#try").pressSequentially("make");
  await says(page.locator(".advice"), /fires for this tool.*3×/);
  assert.equal(await page.locator(".advice p", { hasText: "fires for this tool" }).count(), 1);
});

test("the Other hosts view names a tool as each host does", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await openView(page, "Other hosts");
  await says(view(page), /Codex.*Gemini.*\bmcp_db_query\b/s);
});

test("a long table draws only the rows in view, and scrolling or the filter reaches the last", async () => {
  const large = scenario("exact", 10);
  const page = await visit(fragmentOf(large));
  await settled(page);
  assert.ok((await rows(page)).length < 100);
  const { name, tools } = large.servers.at(-1);
  const last = row(page, `mcp__${name}__${tools.at(-1)}`);
  await eventually(async () => {
    await view(page).locator("tbody").last().evaluate((it) => it.scrollIntoView());
    assert.equal(await last.count(), 1);
  });
  await page.getByRole("searchbox").fill(`${name}__${tools[0]}`);
  await becomes(async () => (await rows(page)).map(([name]) => name), [`mcp__${name}__${tools[0]}`]);
});
