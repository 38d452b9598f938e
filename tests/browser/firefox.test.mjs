import { join } from "node:path";
import { writeFiles } from "../bench/inputs.mjs";
import { inFirefox, linkOf, press } from "./support/both.mjs";
import { PROJECT } from "./support/samples.mjs";
import { temporaryFolder } from "./support/site.mjs";

inFirefox("import, fix, type, share, open the link, and read an embed", async (visit) => {
  const page = await visit();
  const verdict = (name, verdict) => `[data-name="${name}"][data-verdict="${verdict}"]`;
  await page.waitForSelector("[data-collision]");

  const folder = writeFiles(temporaryFolder(), PROJECT);
  await (await page.$("input[type=file][multiple]")).uploadFile(...Object.keys(PROJECT).map((path) => join(folder, path)));
  await page.waitForSelector('[aria-busy="false"] [data-code="rule-matches-nothing"]');
  await press(page, "Fix");
  await page.waitForSelector(verdict("mcp__tracker__purge", "deny"));
  await page.type("#rules-project-ask", "mcp__tracker__s*");
  await page.waitForSelector(verdict("mcp__tracker__search", "ask"));
  await visit(await linkOf(page), verdict("mcp__tracker__search", "ask"));

  const manual = await visit("docs/embedding.html", "main");
  const frame = await (await manual.waitForSelector("rulescope-embed >>> iframe")).contentFrame();
  await frame.waitForSelector("[data-collision]");
});
