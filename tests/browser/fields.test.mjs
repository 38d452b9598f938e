// What a field shows is what is judged, and undo loses nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf } from "./support/links.mjs";
import { button, field, openDialog, closeDialog, picker, retype, row, showsVerdicts, summary, values } from "./support/page.mjs";
import { dbVerdicts, withRules } from "./support/samples.mjs";
import { becomes, says, visit } from "./support/site.mjs";

const holds = (editor, text) => becomes(() => editor.inputValue(), text);

test("Ctrl-Z outside a field takes back one whole step, which Redo restores", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await field(page, "Deny rules").pressSequentially("mcp__db__drop_table");
  await summary(page).click();
  await picker(page, "Mode").selectOption("dontAsk");
  await page.keyboard.press("ControlOrMeta+z");
  await holds(picker(page, "Mode"), "default");
  await holds(field(page, "Deny rules"), "mcp__db__drop_table");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await holds(picker(page, "Mode"), "dontAsk");
});

test("two visits to a field are two steps, so wiped rules come back", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await field(page, "Deny rules").pressSequentially("mcp__db__drop_table");
  await summary(page).click();
  await retype(field(page, "Deny rules"), "");
  await button(page, "Undo").click();
  await showsVerdicts(page, dbVerdicts("ask", "deny"));
  await holds(field(page, "Deny rules"), "mcp__db__drop_table");
});

test("the plugin's name and the built-in tools show what is judged after being switched off and on", async () => {
  const page = await visit(fragmentOf({ servers: [{ name: "db", source: "plugin", plugin: "a", tools: ["q"] }], builtinTools: [] }));
  await retype(field(page, "Plugin"), "kit");
  for (const source of ["user", "plugin"]) await picker(page, "Source").selectOption(source);
  await holds(field(page, "Plugin"), "my-plugin");
  await showsVerdicts(page, { "mcp__plugin_my-plugin_db__q": "ask" });
  await field(page, "Built-in tools to keep").pressSequentially("Read");
  await says(page.getByRole("tabpanel"), /only built-in tools offered: Read/);
  await page.getByLabel(/^Keep only some/).uncheck();
  await page.getByLabel(/^Keep only some/).check();
  await holds(field(page, "Built-in tools to keep"), "");
  await says(page.getByRole("tabpanel"), /No built-in tool is offered/);
});

test("a tool keeps its marks when another is typed in front", async () => {
  const page = await visit(fragmentOf({ mode: "plan", servers: [{ name: "db", tools: [{ name: "get", annotations: { readOnlyHint: true } }] }] }));
  await field(page, "Tools").press("Home");
  await page.keyboard.type("drop, ");
  for (const [name, isMarked] of [["mcp__db__drop", false], ["mcp__db__get", true]]) {
    await row(page, name).getByRole("button").click();
    await becomes(() => page.getByLabel("Marked read-only").isChecked(), isMarked);
  }
});

test("a second subagent cannot take the first one's name, and its field says so", async () => {
  const page = await visit(fragmentOf({ ...withRules({}), subagents: [{ name: "agent-2", tools: ["mcp__db__query"] }] }));
  await button(page, "Add subagent").click();
  await becomes(() => values(field(page, "Subagent name")), ["agent-2", "agent-1"]);
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2");
  await says(page.locator("#subagents-1").getByRole("alert"), /agent-2/);
  await page.keyboard.type("b");
  await picker(page, "View as").selectOption({ label: "agent-2b" });
  await showsVerdicts(page, dbVerdicts("ask", "ask"));
  await picker(page, "View as").selectOption({ label: "agent-2" });
  await showsVerdicts(page, dbVerdicts("ask", "absent"));
});

test("a double click removes one server", async () => {
  const page = await visit(fragmentOf({ servers: [{ name: "a" }, { name: "b" }, { name: "c" }] }));
  await button(page, "Remove a").dblclick({ delay: 60 });
  await becomes(() => values(field(page, "Server name")), ["b", "c"]);
});

test("quotes and full names in a list of tools, and a quoted alias, are read as meant", async () => {
  const page = await visit(fragmentOf({ servers: [{ name: "github" }], rules: { user: { deny: ["Bash"] } } }));
  await field(page, "Tools").pressSequentially('"get_issue", "push", mcp__github__run');
  await showsVerdicts(page, { mcp__github__get_issue: "ask", mcp__github__push: "ask", mcp__github__run: "ask" });
  await page.keyboard.type(", mcp__other__x");
  await says(page.locator("#servers-0"), /mcp__other__x is a full name/);
  await button(page, /^SDK options/).click();
  await field(page, /^Aliases/).pressSequentially('"Bash": "mcp__github__run",\nRead');
  await becomes(() => row(page, "mcp__github__run").getAttribute("data-verdict"), "deny");
  await says(page.locator("#options"), /Read is not judged/);
});

test("after a blank line, a finding still leads to its own rule", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await field(page, "Deny rules").pressSequentially("\nmcp__db__query\n\nmcp__db__drop_tabel");
  await button(page, "Go to the input").click();
  await becomes(() => page.locator(":focus").evaluate((it) => it.value?.slice(it.selectionStart, it.selectionEnd)), "mcp__db__drop_tabel");
});

test("after scrolling, each mark stands beside its rule", async () => {
  const deny = [...Array.from({ length: 30 }, (_, number) => `Bash(run ${number})`), "mcp__db"];
  const page = await visit(fragmentOf(withRules({ deny })));
  const editor = field(page, "Deny rules");
  const lineBesideMark = async () => {
    const mark = await page.locator(".deny .mark", { hasText: "2 tools" }).boundingBox();
    return editor.evaluate((it, y) => it.value.split("\n")[Math.floor((y - it.getBoundingClientRect().top - 4 + it.scrollTop) / 24)], mark.y + mark.height / 2);
  };
  await editor.hover();
  // Chromium may drop a turn of the wheel just after the page has loaded.
  await becomes(() => page.mouse.wheel(0, 2000).then(() => editor.evaluate((it) => it.scrollTop > 0)), true);
  await becomes(lineBesideMark, "mcp__db");
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type("\nx\ny\nz");
  await becomes(lineBesideMark, "mcp__db");
});

test("on a phone, a rule that is cut off ends in an ellipsis", async () => {
  const page = await visit(fragmentOf(withRules({ deny: ["mcp__db", "mcp__db__drop_table_and_everything_else"] })), { viewport: { width: 360, height: 700 } });
  const isCut = (lines) => lines.map((it) => getComputedStyle(it).textOverflow === "ellipsis" && it.scrollWidth > it.clientWidth);
  assert.deepEqual(await page.locator(".deny .cut").evaluateAll(isCut), [false, true]);
});

test("an example's lesson goes when it may be false, and its title follows the language", async () => {
  const page = await visit("#preset=typo");
  const lesson = page.locator(".lesson");
  await says(lesson, /says githb/);
  await retype(field(page, "Deny rules"), "mcp__github__delete_repo");
  await says(lesson, /You have changed this example/);
  assert.doesNotMatch(await lesson.innerText(), /githb/);
  await picker(page, "Language").selectOption("ja");
  await becomes(async () => /typo|changed/.test(await lesson.innerText()), false);
});

test("a change of language keeps an author's own title", async () => {
  const page = await visit("#preset=typo");
  await retype(field(await openDialog(page, "Embed"), "Title"), "My own title");
  await closeDialog(page);
  await picker(page, "Language").selectOption("ja");
  await says(page.locator(".lesson"), /My own title.*\p{Script=Han}/su);
});

test("an empty page is a few keys away, with the focus where its first server goes", async () => {
  const page = await visit();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await becomes(() => page.locator(":focus").innerText(), "Add server");
  await page.keyboard.press("Enter");
  await page.locator("#servers-0 :focus, #servers-0:focus").waitFor();
  await page.keyboard.type("db");
  await page.keyboard.press("Tab");
  await page.keyboard.type("query");
  await showsVerdicts(page, { mcp__db__query: "ask" });
});
