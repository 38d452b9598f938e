import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../packages/npm/lib/static-server.mjs";
import { writeFiles } from "../bench/inputs.mjs";
import { launchChromium } from "../browser/support/browser.mjs";
import { ROOT, installed, output, run } from "./support.mjs";

const { app, home, command } = installed();
writeFiles(app, { "use.js": 'export { evaluate } from "rulescope";' });
const { evaluate } = await import(pathToFileURL(join(app, "use.js")));

const PRESETS = join(ROOT, "crates/analysis/presets");
const presets = readdirSync(PRESETS).map((name) => readFileSync(join(PRESETS, name), "utf8"));
const REFUSED = ["{", "[]", undefined, { servers: [], rule: {} }, { servers: [{ name: 1 }] }, { format: 2, servers: [] }, "[".repeat(100_000)];

test("it gives the command's report, for an object or for text", () => {
  const scenario = { servers: [], rules: { user: { allow: ["Bash(mysql -pabc *)"] } }, calls: [{ name: "Bash", input: { command: "mysql -pabc db && git push" } }] };
  const text = JSON.stringify(scenario), report = evaluate(scenario);
  assert.deepEqual(report.calls[0].parts.map((part) => [part.text, part.verdict]), [["mysql …", "allow"], ["git push", "ask"]]);
  assert.deepEqual(evaluate(text), report);
  assert.deepEqual(JSON.parse(run(command, ["check", "-", "--format", "json"], { input: text }).stdout), report);
});

test("it gives the page's reports, and throws its errors", async (context) => {
  const [site, chromium] = await Promise.all([serve(join(home, "site")), launchChromium()]);
  context.after(() => chromium.close().then(site.close));
  const page = await chromium.newPage({ locale: "en-US" });
  await page.goto(site.url);
  const inPage = (input) => page.evaluate((input) => globalThis.rulescope.evaluate(input).catch((error) => error.message), input);
  for (const input of REFUSED) {
    const message = await inPage(input);
    assert.throws(() => evaluate(input), { name: "Error", message });
  }
  for (const preset of presets) assert.deepEqual(evaluate(preset), await inPage(preset));
});

test("a deeply nested command gets a verdict", () => {
  const command = `${"echo $(".repeat(5000)}true${")".repeat(5000)}`;
  assert.equal(evaluate({ servers: [], calls: [{ name: "Bash", input: { command } }] }).calls[0].verdict, "ask");
});

test("CommonJS can require it", () => {
  assert.equal(output("node", ["--print", 'require("rulescope").evaluate({ servers: [] }).format'], { cwd: app }), "1");
});

test("the manual's example runs", () => {
  const [, example] = readFileSync(join(ROOT, "docs/installing.md"), "utf8").match(/```js\n(.*?)```/s);
  output("node", ["example.js"], { cwd: writeFiles(app, { "example.js": example }) });
});

/** The type that a JSON Schema describes, with every key required and no `null`. */
function typeOf(schema, definitions) {
  const of = (inner) => typeOf(inner, definitions);
  if (schema.$ref) return of(definitions[schema.$ref.split("/").at(-1)]);
  if (schema.anyOf ?? schema.oneOf) return (schema.anyOf ?? schema.oneOf).map(of).join(" | ");
  if (schema.enum ?? schema.const) return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(" | ");
  const object = () => {
    if (schema.properties) return `{ ${Object.entries(schema.properties).map(([key, value]) => `"${key}": ${of(value)}`).join("; ")} }`;
    return `Record<string, ${schema.additionalProperties === true ? "unknown" : of(schema.additionalProperties)}>`;
  };
  const types = { object, array: () => `(${of(schema.items)})[]`, integer: () => schema.maximum ?? "number", null: () => "never" };
  return [schema.type].flat().map((type) => types[type]?.() ?? type).join(" | ");
}

test("the types fit the scenario's schema and real reports", () => {
  const schema = createRequire(join(app, "use.js"))("rulescope/scenario.schema.json");
  const open = { servers: [{ name: "db", source: "project" }], rules: { user: { deny: ["mcp__db__drop*", "mcp__other"] } } };
  const calls = ["ls && rm -rf /", "cat /etc/passwd > .git/config", "cat *.md | $PAGER"].map((command) => ({ name: "Bash", input: { command } }));
  const modes = ["default", "acceptEdits", "plan", "bypassPermissions", "auto"].map((mode) => JSON.stringify({ ...open, calls, mode, sandbox: mode === "plan" }));
  const source = `
    import { evaluate, type Report, type Scenario } from "rulescope";
    type Full<T> = T extends readonly (infer Item)[] ? Full<Item>[] : T extends object ? { [Key in keyof T]-?: Full<Exclude<T[Key], undefined>> } : T;
    declare const described: Full<${typeOf(schema, schema.$defs)}>, declared: Full<Scenario>;
    described satisfies typeof declared;
    declared satisfies typeof described;
    // @ts-expect-error
    evaluate({ servers: [], mode: "careful" });
    ${[...presets, ...modes].map((text) => `evaluate(${text}); (${JSON.stringify(evaluate(text))}) satisfies Report;`).join("\n")}`;
  output(join(ROOT, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "types.ts"], { cwd: writeFiles(app, { "types.ts": source }) });
});
