import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf, scenarioIn } from "./support/links.mjs";
import { field, picker, settled } from "./support/page.mjs";
import { RICH, withRules } from "./support/samples.mjs";
import { becomes, says, visit } from "./support/site.mjs";

const HAN = /\p{Script=Han}/u;
const language = (page) => page.locator("html").getAttribute("lang");

test("the browser's preference chooses the language, and the address overrides it", async () => {
  const cases = [["ja-JP", "", "ja"], ["zh-CN", "", "zh-Hans"], ["zh-TW", "", "zh-Hant"], ["zh-HK", "", "zh-Hant"], ["de-DE", "", "en"], ["ja-JP", "?lang=zh-Hant", "zh-Hant"], ["ja-JP", "?lang=xx", "ja"]];
  for (const [locale, query, expected] of cases) assert.equal(await language(await visit(query, { locale })), expected, locale + query);
});

test("the picker changes the language, keeps the edits and survives a reload", async () => {
  const page = await visit(fragmentOf(withRules({})));
  await field(page, "Deny rules").fill("mcp__db__qeury");
  await picker(page, "Language").selectOption("ja");
  await says(page.locator("[data-code]"), HAN);
  await becomes(() => scenarioIn(page.url()).rules.user.deny, ["mcp__db__qeury"]);
  await page.reload();
  await becomes(() => language(page), "ja");
  await says(page.locator("[data-code]"), /mcp__db__qeury/);
});

for (const tag of ["en", "ja", "zh-Hans", "zh-Hant"]) {
  test(`in ${tag}, no view shows a message's id or a placeholder`, async () => {
    const page = await visit(`?lang=${tag}${fragmentOf(RICH)}&tool=mcp__git_hub__search`);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await becomes(() => tab.getAttribute("aria-selected"), "true");
      await settled(page);
      assert.doesNotMatch(await page.locator("body").innerText(), /\{[a-z_]+\}|\b(page|trace|finding|summary|hosts|compare)\.[a-z-]+/);
    }
  });
}

for (const tag of ["ja", "zh-Hans", "zh-Hant"]) {
  test(`in ${tag}, presets, traces, findings and errors are translated`, async () => {
    const page = await visit(`?lang=${tag}#preset=dot-collision&tool=mcp__git_hub__search`);
    for (const part of [".lesson", ".trace", "[data-code]", "#summary"]) await says(page.locator(part), HAN);
    await says((await visit(`?lang=${tag}#1.AAAA`)).getByRole("alert"), HAN);
  });
}
