import assert from "node:assert/strict";
import { test } from "node:test";
import { repeat, writeFiles } from "../bench/inputs.mjs";
import { fragmentOf } from "./support/links.mjs";
import { button, chooseFolder, field, row, rows } from "./support/page.mjs";
import { PROJECT } from "./support/samples.mjs";
import { becomes, says, temporaryFolder, visit } from "./support/site.mjs";

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const isInSight = (target) => target.evaluate((it) => it.getBoundingClientRect().bottom <= innerHeight && scrollY === 0);
const editors = (page) => ["Deny rules", "Ask rules", "Allow rules"].map((name) => field(page, name));

test("a laptop's first screen has the servers, the three lists and the table, in rows of one line", async () => {
  const page = await visit("", LAPTOP);
  for (const part of [field(page, "Server name").last(), ...editors(page), page.locator("[data-name]").last()]) assert.ok(await isInSight(part), String(part));
  for (const line of await page.locator("[data-name]").all()) assert.ok((await line.boundingBox()).height < 40);
});

test("a phone's first screen has the first rows", async () => {
  const page = await visit("", { viewport: { width: 360, height: 700 } });
  assert.ok(await isInSight(page.locator("[data-name]").nth(1)));
});

test("many files fold into one line, and leave the editors in reach", async () => {
  const agents = repeat(12, (number) => [`.claude/agents/a${number}.md`, `---\nname: a${number}\ndescription: x\n---\n`]);
  const page = await visit("", LAPTOP);
  await chooseFolder(page, writeFiles(temporaryFolder(), { ...PROJECT, ...Object.fromEntries(agents) }));
  await button(page, "14 files").waitFor();
  for (const editor of editors(page)) assert.ok(await isInSight(editor));
});

const tools = repeat(25, (number) => `t${number}`);
const LONG = { servers: [{ name: "play.wright", source: "project", tools }, { name: "db", tools: ["query", "drop"] }], rules: { user: { deny: ["mcp__db__drop"] } } };

test("a server whose tools fare alike starts folded, and opens when they differ", async () => {
  const page = await visit(fragmentOf(LONG));
  await says(page.locator('[data-server="play.wright"]'), /25 tools, each\s+asks\s+waits for approval/);
  assert.deepEqual(await rows(page), [["mcp__db__query", "ask"], ["mcp__db__drop", "deny"]]);
  await field(page, "Allow rules").pressSequentially("mcp__play_wright__t7");
  await becomes(() => row(page, "mcp__play_wright__t7").getAttribute("data-verdict"), "allow");
  assert.doesNotMatch(await row(page, "mcp__play_wright__t7").innerText(), /approv/);
  await page.locator('[data-server="play.wright"]').getByRole("button").click();
  await becomes(async () => (await rows(page)).length, 2);
});

test("the filter finds a server by its typed name", async () => {
  const page = await visit(fragmentOf(LONG));
  await page.getByRole("searchbox").pressSequentially("Play.w");
  await becomes(async () => (await rows(page)).map(([name]) => name), tools.map((tool) => `mcp__play_wright__${tool}`));
});

test("a rule that reaches into many folded servers leaves them folded", async () => {
  const page = await visit(fragmentOf({ servers: repeat(5, (number) => ({ name: `s${number}`, tools: ["get", "put", "drop"] })) }));
  await field(page, "Deny rules").pressSequentially("mcp__*__drop");
  await says(page.locator('[data-server="s4"]'), /2 tools\s+asks\s+1 tool\s+hidden/);
  assert.deepEqual(await rows(page), []);
});
