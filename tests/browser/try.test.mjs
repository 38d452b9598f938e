import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf } from "./support/links.mjs";
import { button, chooseFiles, field, openView, retype, rows } from "./support/page.mjs";
import { MCP, withRules } from "./support/samples.mjs";
import { becomes, says, visit } from "./support/site.mjs";

const GITHUB = { name: "github", tools: ["get_issue", "list_issues", "push"] };
const answer = (page) => page.locator(".tried");
const verdict = (scope) => () => scope.locator(".verdict").first().innerText();

async function tried(scenario, text) {
  const page = await visit(fragmentOf(scenario));
  await field(page, "Try").pressSequentially(text);
  return page;
}

test("a name shows every split, and a prompt's line gets a rule that works", async () => {
  const page = await tried({ servers: [{ name: "db", source: "plugin", plugin: "kit", tools: ["query"] }] }, "mcp__a__b__c");
  await says(page.locator(".splits"), /server a .*tool b__c.*server a__b .*tool c/s);
  await retype(field(page, "Try"), "plugin:kit:db - query (MCP)");
  await says(page.locator(".advice"), /Why am I asked\?.*mcp__plugin_kit_db__query/s);
  await button(page, "Add this rule").click();
  await becomes(() => rows(page), [["mcp__plugin_kit_db__query", "allow"]]);
});

test("a call meets a rule on a parameter, and once saved it follows the rules", async () => {
  const page = await tried(withRules({ allow: ["mcp__db"], deny: ["mcp__db__query(table:users)"] }), 'mcp__db__query {"table": "posts"}');
  await becomes(verdict(answer(page)), "runs");
  await retype(field(page, "Try"), 'mcp__db__query {"table": "users"}');
  await becomes(verdict(answer(page)), "refused");
  await button(page, "Save this call").click();
  await button(page, "Saved. Show my calls").click();
  await becomes(verdict(page.locator("#calls")), "refused");
  await retype(field(page, "Deny rules"), "");
  await becomes(verdict(page.locator("#calls")), "runs");
  await button(page, "Remove this call").click();
  await says(page.getByRole("tabpanel"), /Nothing is saved/);
});

const causes = {
  "a skipped rule": [{ rules: { user: { allow: ["mcp__*"] } } }, "mcp__github__push", /Why am I asked\?[^\n]*mcp__\*/],
  "a mistyped rule": [{ rules: { user: { allow: ["mcp__githb__push"] } } }, "mcp__github__push", /Why am I asked\?[^\n]*mcp__githb__push/],
  "a rule on a parameter": [{ rules: { user: { allow: ["mcp__github"], ask: ["mcp__github__get_issue(id:7)"] } } }, "github - get_issue(id: 7) (MCP)", /Why am I asked\?[^\n]*get_issue\(id:7\)/],
  "a hook whose answer is not known": [{ rules: { user: { allow: ["mcp__github"] } }, hooks: [{ matcher: "mcp__github__.*" }] }, "mcp__github__push", /Why am I asked\?[^\n]*mcp__github__\.\*/],
};
for (const [name, [scenario, text, cause]] of Object.entries(causes)) {
  test(`the cause of a prompt can be ${name}, and leads to its input`, async () => {
    const page = await tried({ servers: [GITHUB], ...scenario }, text);
    await says(answer(page), cause);
    await button(page, "Show it").first().click();
    await becomes(() => page.locator(":focus").evaluate((it) => it.value?.startsWith("mcp__")), true);
  });
}

test("a title alone gives no invented name, and with a list the likeliest comes first", async () => {
  const page = await tried({ servers: [{ name: "github" }] }, "github - Get details of an issue (MCP)");
  await says(answer(page), /cannot be known/);
  assert.equal(await button(page, "Add this rule").count(), 0);
  await field(page, "Tools").pressSequentially("push, list_issues, get_issue");
  await becomes(() => answer(page).locator(".chip").first().innerText(), "mcp__github__get_issue");
  await answer(page).locator(".chip").first().click();
  await becomes(verdict(answer(page)), "asks");
});

test("a prompt on a first visit asks for the user's files, and is answered from them", async () => {
  const page = await visit();
  await field(page, "Try").pressSequentially("tracker - delete_all (MCP)");
  await says(page.locator(".try"), /only an example/);
  assert.equal(await page.locator(".try .verdict").count(), 0);
  await chooseFiles(page, { ".mcp.json": MCP });
  await becomes(verdict(answer(page)), "asks");
});

test("a prompt that is pasted anywhere on the page goes to Try", async () => {
  const page = await visit("", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate(() => navigator.clipboard.writeText("tracker - delete_all (MCP)"));
  await page.keyboard.press("ControlOrMeta+V");
  await says(page.locator(".try"), /only an example/);
});

test("a line from a transcript or an error gives its tool", async () => {
  const page = await visit(fragmentOf({ servers: [GITHUB] }));
  for (const line of ["⏺ github - push (MCP)", "│ github - push (MCP)   │", "Claude requested permissions to use mcp__github__push, but you haven't granted it yet."]) {
    await retype(field(page, "Try"), line);
    await becomes(() => answer(page).locator(".name").allInnerTexts(), ["mcp__github__push"]);
  }
});

test("a call of a hidden tool, or on a server with no list, has a verdict", async () => {
  const page = await tried({ servers: [GITHUB, { name: "db" }], rules: { user: { deny: ["mcp__github__push"], allow: ["mcp__db"] } } }, 'mcp__github__push {"force": true}');
  await becomes(verdict(answer(page)), "hidden");
  await retype(field(page, "Try"), 'mcp__db__query {"sql": "x"}');
  await becomes(verdict(answer(page)), "runs");
});

test("a working guard never reads 0 tools", async () => {
  const deny = ["mcp__db__drop_*", "Bash", "mcp__github__get_issue(repo:secret)"];
  const page = await visit(fragmentOf({ servers: [GITHUB, { name: "db" }], rules: { user: { deny } }, hooks: [{ matcher: "Write" }] }));
  await becomes(() => page.locator(".deny .mark").allInnerTexts(), ["unlisted tools", "whole tool", "some calls"]);
  await says(page.locator("#hooks-0"), /fires for: Write/);
  for (const view of ["Rules", "Matchers"]) {
    await openView(page, view);
    assert.doesNotMatch(await page.locator("main").innerText(), /\b0 tools|matches no tool/);
  }
});
