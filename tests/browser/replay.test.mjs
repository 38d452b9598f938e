import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { repeat, writeFiles } from "../bench/inputs.mjs";
import { fragmentOf, scenarioIn } from "./support/links.mjs";
import { button, chooseFiles, drop, exportAs, field, openDialog, openView, pasteText, retype, settled, sharedLink } from "./support/page.mjs";
import { becomes, says, temporaryFolder, visit } from "./support/site.mjs";
import { SESSION, transcript } from "./support/transcripts.mjs";

const RULES = { allow: ["Bash(npm test *)", "Bash(cargo fmt)"], deny: ["Bash(git push *)"] };
const PROJECT = { servers: [{ name: "db" }], rules: { project: RULES } };
const CALLS = [...repeat(5, () => "npm run build"), ...repeat(3, () => "npm test"), "git push", "zebra --stripes", ["mcp__db__query", { sql: "x" }]];
const tallies = (page) => page.locator("#replay .tallies");

async function replayed(calls = CALLS, scenario = PROJECT) {
  const page = await visit(fragmentOf(scenario));
  await chooseFiles(page, { "session.jsonl": transcript(calls) });
  return page;
}

test("a transcript fills the Calls view, whose counts follow the rules", async () => {
  const page = await replayed();
  await says(tallies(page), /11 calls\s+3 run\s+7 ask\s+1 blocked/);
  await says(page.locator(".cause").first(), /5×\s+Bash\(npm run build/);
  await says(page.locator("#unused"), /Bash\(cargo fmt\)/);
  await retype(field(page, "Deny rules"), "Bash(npm run *)");
  await says(tallies(page), /3 run\s+3 ask\s+5 blocked/);
  await button(page, "Forget them").click();
  await says(page.locator("#replay"), /Drop your project's folder/);
});

test("a proposal is marked as widening access, and removes its prompts", async () => {
  const page = await replayed();
  const best = page.locator("#proposals .offer").first();
  await says(best, /npm run build.*removes 5 prompts.*may widen access/s);
  await settled(page);
  await button(best, "Add").click();
  await says(tallies(page), /8 run\s+2 ask/);
});

test("a heap of one-off rules becomes one", async () => {
  const commands = ["a", "b", "c", "d", "e"].map((name) => `git add ${name}.txt`);
  const page = await replayed(commands, { servers: [], rules: { project: { allow: commands.map((it) => `Bash(${it})`) } } });
  await button(page.locator("#heaps"), "Apply").click();
  await becomes(() => field(page, "Allow rules").inputValue(), "Bash(git add *)");
});

test("called tools join their server's list, but calls stay out of links, storage and exports until saved", async () => {
  const page = await replayed();
  await becomes(() => field(page, "Tools").inputValue(), "query");
  assert.equal(scenarioIn(await sharedLink(page)).calls, undefined);
  await becomes(() => page.evaluate(() => /query/.test(JSON.stringify(sessionStorage))), true);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, history.state])), /zebra|npm run build|private/);
  await openDialog(page, "Export");
  assert.doesNotMatch(await exportAs(page, "Scenario"), /zebra|npm run build|private/);
  await page.keyboard.press("Escape");
  await page.locator(".cause").first().getByRole("button").click();
  await page.getByLabel("Keep verdict").check();
  assert.deepEqual(scenarioIn(await sharedLink(page)).calls, [{ name: "Bash", input: { command: "npm run build" }, expect: "ask" }]);
});

test("a dropped folder, a later file and a pasted text add up, and settings may come last", async () => {
  const folder = writeFiles(join(temporaryFolder(), "-work-app"), { [`${SESSION}.jsonl`]: transcript(["npm test"]), [`${SESSION}/subagents/agent-a1.jsonl`]: transcript(["git push"]) });
  const page = await visit();
  await drop(page, [folder]);
  await says(tallies(page), /2 calls/);
  await says(page.locator("#replay"), /example's rules/);
  await chooseFiles(page, { "cut.jsonl": `${transcript(["npm test"])}{"type":"assistant","message":{"content":[{"type":"tool_use"` });
  await says(page.locator("#replay"), /3 calls.*cut off.*cut\.jsonl:4/s);
  await pasteText(page, transcript(["make"]));
  await says(tallies(page), /4 calls/);
  await chooseFiles(page, { "settings.json": JSON.stringify({ permissions: RULES }) });
  await says(tallies(page), /4 calls\s+2 run\s+1 asks\s+1 blocked/);
});

test("a long reading shows progress, leaves typing free, and can be stopped", async () => {
  const page = await visit(fragmentOf(PROJECT));
  // The test lets each slice through, so that the reading cannot end before it has looked.
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    let slices = 0;
    const held = new Promise((release) => (window.release = release));
    Blob.prototype.arrayBuffer = async function () {
      if (this.size > 1e6 && (slices += 1) > 1) await held;
      return read.call(this);
    };
  });
  const folder = writeFiles(temporaryFolder(), { "long.jsonl": transcript(repeat(1000, () => "make"), "x".repeat(10_000)) });
  await page.getByLabel("Choose files").setInputFiles(join(folder, "long.jsonl"));
  await becomes(() => page.getByRole("progressbar").evaluate((it) => it.value > 0), true);
  await field(page, "Try").pressSequentially("npm test");
  await says(page.locator(".tried"), /runs/);
  await button(page, "Stop").click();
  await page.evaluate(() => window.release());
  await says(page.locator("#replay"), /\b[1-9]\d\d calls.*You stopped the reading/s);
});

test("Compare shows the past calls that a change treats differently", async () => {
  const page = await replayed();
  await says(tallies(page), /11 calls/);
  await openView(page, "Compare");
  await button(page, "Pin this scenario").click();
  await says(page.getByRole("tabpanel"), /None of the 11 past calls/);
  await field(page, "Ask rules").pressSequentially("Bash(npm *)");
  await says(page.getByRole("tabpanel"), /Past calls.*Bash\(npm test\)\s+Made 3 times.*runs\s+becomes\s+asks/s);
});
