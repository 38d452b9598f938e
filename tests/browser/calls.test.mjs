import assert from "node:assert/strict";
import { test } from "node:test";
import { repeat } from "../bench/inputs.mjs";
import { fragmentOf, scenarioIn } from "./support/links.mjs";
import { button, chooseFiles, field, finding, openView, picker, retype, sharedLink } from "./support/page.mjs";
import { becomes, says, visit } from "./support/site.mjs";

const withRules = (project, rest) => ({ servers: [], rules: { project }, ...rest });
const SHELL = withRules({ allow: ["Bash(npm test *)"], deny: ["Bash(git push *)"] });
const answer = (page) => page.locator(".tried");
const verdicts = (scope) => () => scope.locator(".judged-call > .call-line .verdict").allInnerTexts();
const underlined = (scope) => () => scope.locator(".judged-call > .call-line .part").evaluateAll((all) => all.map((it) => [it.textContent, it.classList[1]]));

async function tried(scenario, text) {
  const page = await visit(fragmentOf(scenario));
  await field(page, "Try").pressSequentially(text);
  return page;
}

test("each part of a command is underlined in a way of its own, and listed with its first rule", async () => {
  const page = await tried(SHELL, "npm test && make 天気 && git push");
  await becomes(underlined(answer(page)), [["npm test", "allow"], ["make 天気", "ask"], ["git push", "deny"]]);
  await says(answer(page).locator(".parts"), /npm test\s+runs\s+Bash\(npm test \*\).*asks\s+no rule.*git push\s+refused\s+Bash\(git push \*\)/s);
  const styles = await answer(page).locator(".parts .part").evaluateAll((all) => all.map((it) => getComputedStyle(it).textDecorationStyle));
  assert.equal(new Set(styles).size, 3);
});

test("a substitution is underlined inside its command", async () => {
  const page = await tried(SHELL, "npm test $(git push) -x");
  await becomes(async () => (await underlined(answer(page))()).filter(([, verdict]) => verdict === "deny").map(([text]) => text), ["git push"]);
});

test("the part that asks gets the narrowest rule, which one click adds", async () => {
  const page = await tried(SHELL, "npm test && make build");
  await says(answer(page), /Why am I asked\?[^\n]*make build/);
  await button(page, "Add this rule").click();
  await becomes(verdicts(answer(page)), ["runs"]);
  await retype(field(page, "Try"), "make deploy");
  await becomes(verdicts(answer(page)), ["asks"]);
  await retype(field(page, "Try"), "git push");
  await becomes(verdicts(answer(page)), ["refused"]);
  assert.equal(await button(page, "Add this rule").count(), 0);
});

test("Try tells a path from a URL, and the folders move an anchor", async () => {
  const page = await tried(withRules({ deny: ["Read(~/.ssh/**)"], allow: ["WebFetch(domain:example.org)"] }), "https://example.org/a");
  await says(answer(page), /URL/);
  await becomes(verdicts(answer(page)), ["runs"]);
  await retype(field(page, "Try"), "/Users/kim/.ssh/id");
  await says(answer(page), /path/);
  await becomes(async () => (await verdicts(answer(page))())[0], "asks");
  await openView(page, "Rules");
  await says(page.locator(".rule"), /\/home\/me/);
  await button(page, "Set the folders").click();
  await retype(field(page, "Home folder"), "/Users/kim");
  await becomes(async () => (await verdicts(answer(page))())[0], "refused");
  await says(page.locator(".rule"), /\/Users\/kim/);
});

test("a command that is huge, deeply nested or cut off gets an answer", async () => {
  const page = await visit(fragmentOf(SHELL));
  for (const command of [`make ${"x".repeat(200_000)}`, `echo ${"$(".repeat(3000)}make${")".repeat(3000)}`, `make && ${"( ".repeat(4000)}`, 'make "open']) {
    await field(page, "Try").fill(command);
    await becomes(verdicts(answer(page)), ["asks"]);
    await field(page, "Try").fill("npm test");
    await becomes(verdicts(answer(page)), ["runs"]);
  }
});

test("a saved call keeps its verdict, fails when a rule goes, and travels in a link", async () => {
  const page = await tried(SHELL, "git push");
  await page.getByLabel("Keep verdict").check();
  await button(page, "Saved. Show my calls").click();
  await becomes(verdicts(page.locator("#calls")), ["refused"]);
  assert.deepEqual(scenarioIn(await sharedLink(page)).calls, [{ name: "Bash", input: { command: "git push" }, expect: "deny" }]);
  await retype(field(page, "Deny rules"), "");
  await says(page.locator("#calls"), /asks.*fails.*refused/s);
  await finding(page, "expectation-failed").waitFor();
  await button(page.locator("#calls"), "How this was decided").click();
  await picker(page, "Verdict to keep").selectOption("ask");
  await becomes(() => finding(page, "expectation-failed").count(), 0);
});

test("a finding leads to its call in a long list", async () => {
  const calls = repeat(1000, (number) => ({ name: "Bash", input: { command: `make t${number}` }, ...(number === 700 && { expect: "allow" }) }));
  const page = await visit(fragmentOf({ ...SHELL, calls }));
  await button(finding(page, "expectation-failed"), "Go to the input").click();
  await becomes(() => page.evaluate(() => document.activeElement.closest(".call")?.querySelector("code").innerText), "Bash make t700");
  assert.ok((await page.locator(".call").count()) < 100);
});

test("a rule says what it covers, beside its editor and in the Rules view, whose examples can be tried", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await field(page, "Deny rules").pressSequentially("Bash(terraform apply *)");
  await says(page.locator("#scope"), /covers terraform apply.*It matches terraform apply.*but not/s);
  await openView(page, "Rules");
  for (const [number, verdict] of ["refused", "asks"].entries()) {
    await page.locator(".rule .try-link").nth(number).click();
    await becomes(verdicts(answer(page)), [verdict]);
  }
});

test("a project with only Bash rules shows them at work on the first screen", async () => {
  const page = await visit();
  await chooseFiles(page, { "settings.json": JSON.stringify({ permissions: SHELL.rules.project }) });
  await becomes(async () => [...new Set(await verdicts(page.locator("#builtin-tools"))())].sort(), ["asks", "refused", "runs"]);
  assert.doesNotMatch(await page.locator(".results").innerText(), /\b0 tools|No tools/);
});

test("an embed shows its calls with their parts, and they follow the reader's rules", async () => {
  const page = await visit(`?embed=1${fragmentOf({ ...SHELL, calls: [{ name: "Bash", input: { command: "npm test && make" } }] })}`);
  await says(page.locator(".parts"), /npm test\s+runs.*make\s+asks/s);
  await field(page, "Allow rules").press("End");
  await page.keyboard.type("\nBash(make)");
  await becomes(verdicts(page.locator("#calls")), ["runs"]);
  assert.equal(await page.getByRole("checkbox").count(), 0);
});
