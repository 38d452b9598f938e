import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf } from "./support/links.mjs";
import { button, download, field } from "./support/page.mjs";
import { withRules } from "./support/samples.mjs";
import { says, visit } from "./support/site.mjs";

// A panic is a trap. This one strikes in the middle of drawing, at the first attribute set after the next key.
function trapWhileDrawing() {
  const unreachable = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0, 10, 5, 1, 3, 0, 0, 11];
  const { f: trap } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(unreachable))).exports;
  const { setAttribute } = Element.prototype;
  const strike = () => {
    Element.prototype.setAttribute = setAttribute;
    trap();
  };
  addEventListener("beforeinput", () => (Element.prototype.setAttribute = strike), { once: true });
}

test("after a panic, the page says so and gives the input back, up to the last key", async () => {
  const page = await visit(fragmentOf(withRules({ allow: ["Bash(git push)"] })), { expectedError: /unreachable/ });
  await field(page, "Deny rules").pressSequentially("mcp__d");
  await page.evaluate(trapWhileDrawing);
  await page.keyboard.type("b");
  await says(page.getByRole("alert"), /\w/);
  const saved = JSON.parse(await download(page, button(page.locator("#crash"), /./)));
  assert.deepEqual(saved, JSON.parse(await page.getByRole("textbox").inputValue()));
  assert.deepEqual(saved.rules.user, { allow: ["Bash(git push)"], deny: ["mcp__db"] });
});
