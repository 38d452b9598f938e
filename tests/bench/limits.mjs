// Input at each limit, and past it.
import { join } from "node:path";
import { fragmentOfBytes } from "../browser/support/links.mjs";
import { runCapped } from "./cli.mjs";
import { repeat, writeFiles } from "./inputs.mjs";
import { atMost, figure, table } from "./measure.mjs";
import { withSite } from "./tab.mjs";

const withOneTool = (more, tool = "t") => ({ servers: [{ name: "s", tools: [tool] }], ...more });
const denying = (deny, tool) => withOneTool({ rules: { user: { deny } } }, tool);

/** Each limit, and a scenario of a given size against it. */
const LIMITS = {
  servers: [2000, (size) => ({ servers: repeat(size, (n) => ({ name: `s${n}` })) })],
  tools: [20_000, (size) => ({ servers: [{ name: "s", tools: repeat(size, (n) => `t${n}`) }] })],
  rules: [20_000, (size) => denying(repeat(size, (n) => `mcp__s__t${n}`))],
  hooks: [500, (size) => withOneTool({ hooks: repeat(size, (n) => ({ matcher: `mcp__s__t${n}.*` })) })],
  subagents: [2000, (size) => withOneTool({ subagents: repeat(size, (n) => ({ name: `a${n}`, tools: ["mcp__s"] })) })],
  calls: [20_000, (size) => withOneTool({ calls: repeat(size, (n) => ({ name: "Bash", input: { command: `cat a${n} | tool` } })) })],
  aliases: [100, (size) => withOneTool({ toolAliases: Object.fromEntries(repeat(size, (n) => [`A${n}`, "mcp__s__t"])) })],
  "characters in a rule with 500 stars": [1024, (size) => denying(["a*".repeat(500).padStart(size, "*")], "a".repeat(120))],
  "characters in a matcher that backtracks": [4096, (size) => withOneTool({ hooks: [{ matcher: "(a+)+$".padStart(size, "(a*)*".repeat(800) + "a".repeat(100)) }] }, `${"a".repeat(100)}b`)],
};

const filled = (start, unit, end = "") => start + unit.repeat((63 << 20) / Buffer.byteLength(unit)) + end;
const aliases = repeat(30, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`).join("");

/** Files that are far past a limit, each with its path. */
const FAR_PAST = {
  "YAML aliases that multiply": ["agents/a.md", () => `---\na0: &a0 x\n${aliases}---\n`],
  "63 MB of rules": ["settings.json", () => filled('{"permissions": {"deny": [', '"mcp__a__b",', '"a"]}}')],
  "63 MB of tool names": ["names.txt", () => filled("", "mcp__a__b\n")],
  "63 MB of `claude mcp list`": ["list.txt", () => filled("", "a: true - ✔ Connected\n")],
  "63 MB of flags": ["command.txt", () => filled("claude --allowedTools ", "mcp__a__b ")],
};

const linkBomb = () =>
  withSite(async (open) => {
    const [page, fragment] = [await open(""), fragmentOfBytes(Buffer.alloc(2 ** 30, " "))];
    const time = await page.evaluate(async (hash) => {
      const start = performance.now();
      location.hash = hash;
      while (!document.querySelector(".problem").textContent.includes("limit")) await window.stopwatch.painted();
      return performance.now() - start;
    }, fragment);
    return `${atMost(time, 1000)} ms`;
  });

export async function limits({ scratch }) {
  const check = (text, refusal, path = "limit.json") => {
    const file = join(writeFiles(scratch, { [path]: text }), path);
    const { time, peak, stderr } = runCapped(scratch, ["check", file], { refusal });
    if (refusal && !stderr.includes("limit")) throw new Error(`The refusal names no limit: ${stderr}`);
    return `${refusal ? atMost(time, 1000) : figure(time)} ms, ${figure(peak)} MB`;
  };
  const rows = Object.entries(LIMITS).map(([name, [max, make]]) => [`${figure(max)} ${name}`, check(JSON.stringify(make(max)), false), check(JSON.stringify(make(max + 1)), true)]);
  const padded = (bytes) => '{"servers": []}'.padEnd(bytes);
  rows.push(["a file of 64 MB", check(padded(64 << 20), false), check(padded((64 << 20) + 1), true)]);
  const nested = (depth) => `{"servers": [], "calls": [{"name": "x", "input": ${'{"a":'.repeat(depth)}1${"}".repeat(depth)}}]}`;
  rows.push(["128 levels of nesting", check(nested(124), false), check(nested(1_000_000), true)]);
  for (const [name, [path, make]] of Object.entries(FAR_PAST)) rows.push([name, "", check(make(), true, path)]);
  rows.push(["a link that inflates to 1 GB, in the page", "", await linkBomb()]);
  return table(["Limit", "At the limit: finishes", "Past it: refused"], rows);
}
