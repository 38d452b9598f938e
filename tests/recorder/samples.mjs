// Usage: run samples.mjs VERSION > SAMPLES.tar
// Collects what Claude Code prints and writes, in the forms that people paste.
/** @import { Scenario, ToolCall } from "./types.js" */
import { query } from "@anthropic-ai/claude-agent-sdk";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { format, promisify } from "node:util";
import { environment, layOut, write } from "./lay-out.mjs";
import { startApi } from "./scripted-api.mjs";
import { openTerminal } from "./terminal.mjs";

/** @type {Scenario} */
const SETUP = {
  servers: [
    { name: "github", tools: [{ name: "get_issue", annotations: { readOnlyHint: true } }, { name: "delete_repo", annotations: { title: "Delete a repository" } }] },
    { name: "github__mirror", tools: ["sync", "push__all"] },
    { name: "docs.site search", source: "local", tools: ["find.page"] },
    { name: "team-notes", source: "project", tools: ["add_note"] },
    { name: "db", source: "plugin", plugin: "kit", tools: ["query"] },
  ],
};
const MANY_TOOLS = { name: "wide", tools: Array.from({ length: 120 }, (_, index) => `tool_${index}`) };
const PROMPTED = ["mcp__github__get_issue", "mcp__github__delete_repo", "mcp__docs_site_search__find_page", "mcp__plugin_kit_db__query"];

const executable = process.argv[2].split("=")[1];
const output = mkdtempSync(join(tmpdir(), "samples-"));
/** @type {ToolCall[]} */
const nextCalls = [];
const api = await startApi(({ tools }) => (tools?.length ? nextCalls.splice(0) : []));

/** @param {Scenario} scenario */
function setUp(scenario) {
  const root = mkdtempSync(join(tmpdir(), "sample-"));
  const options = layOut(scenario, root);
  const place = { cwd: join(root, "project"), env: environment(root, api.url) };
  /** @param {string} path */
  const read = (path) => readFileSync(join(root, path), "utf8");
  write(join(root, "home/.claude.json"), { ...JSON.parse(read("home/.claude.json")), hasCompletedOnboarding: true, customApiKeyResponses: { approved: [place.env.ANTHROPIC_API_KEY] } });
  return {
    root, options, place, read,
    /** @type {(name: string, text: string) => void} */
    save: (name, text) => write(join(output, name), text.replaceAll(join(root, "home"), "/home/user").replaceAll(root, "/path/to").replaceAll(api.url, "https://example.com")),
    /** @param {string[]} words */
    async claude(...words) {
      const running = promisify(execFile)(executable, words, place);
      running.child.stdin?.end();
      return (await running).stdout;
    },
  };
}
/** @typedef {ReturnType<typeof setUp>} Setup */

/** @param {Setup} setup */
async function initMessage({ options, place }) {
  for await (const message of query({ prompt: "go", options: { ...options, ...place, pathToClaudeCodeExecutable: executable } })) {
    if (message.type === "system" && message.subtype === "init") return message;
  }
  throw new Error("Claude Code sent no init message");
}

/** @param {Setup} setup */
async function installPlugin({ root, claude, read, save }) {
  write(join(root, ".claude-plugin/marketplace.json"), { name: "market", owner: { name: "Example" }, plugins: [{ name: "kit", source: "./plugin0" }] });
  write(join(root, "plugin0/.claude-plugin/plugin.json"), { name: "kit", version: "1.0.0" });
  await claude("plugin", "marketplace", "add", root);
  await claude("plugin", "install", "kit@market");
  const files = readdirSync(join(root, "home/.claude/plugins"), { recursive: true, encoding: "utf8" }).map((path) => `.claude/plugins/${path}`);
  save("plugin-install/files.txt", `${files.filter((path) => statSync(join(root, "home", path)).isFile()).sort().join("\n")}\n`);
  for (const name of ["installed_plugins.json", "known_marketplaces.json"]) save(`plugin-install/${name}`, read(`home/.claude/plugins/${name}`));
  save("plugin-install/settings.json", read("home/.claude/settings.json"));
}

/** @param {Setup} setup */
async function printedSamples(setup) {
  const { claude, save, place } = setup;
  await claude("mcp", "add", "broken", "--", "no-such-command");
  await claude("mcp", "add", "--transport", "http", "remote", `${api.url}/mcp`);
  const init = await initMessage(setup);
  save("init.json", `${JSON.stringify(init, null, 2)}\n`);
  save("init-node.txt", `${format(init)}\n`);
  await installPlugin(setup);
  save("mcp-list.txt", await claude("mcp", "list"));
  save("stream.jsonl", await claude("-p", "go", "--output-format", "stream-json", "--verbose"));
  save("print-verbose.json", await claude("-p", "go", "--output-format", "json", "--verbose"));
  save("context-print.md", await claude("-p", "/context"));
  save("tools-list.json", execFileSync("dummy-server", ["0"], { ...place, input: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n', encoding: "utf8" }));
}

/** @param {Setup} setup */
async function terminalSamples({ place, save }) {
  const terminal = await openTerminal([executable, "--permission-mode", "default"], place);
  try {
    save("terminal-approval.txt", await terminal.screenWith(/MCP server/));
    await terminal.press("Escape");
    for (const [index, name] of PROMPTED.entries()) {
      nextCalls.push({ id: `toolu_${index}`, name, input: { id: 7 } });
      await terminal.press("go", "Enter");
      const screen = await terminal.screenWith(/Do you want to proceed/);
      save(`prompts/${name}.txt`, screen.slice(screen.lastIndexOf("─\n") + 2));
      await terminal.press("Escape", "/clear", "Enter");
    }
    await terminal.press("/context", "Enter");
    save("context-terminal.txt", await terminal.screenWith(/MCP tools/));
    await terminal.press("/clear", "Enter", "/context all", "Enter");
    save("context-terminal-all.txt", await terminal.screenWith(/mcp__github/));
  } finally {
    await terminal.close();
  }
}

/**
 * Every prompt is refused, so none of these calls runs.
 * @param {Setup} setup
 */
async function builtinPrompts({ root, place, save }) {
  write(join(root, "project/src/app.js"), "old\n");
  write(join(root, "home/notes.md"), "notes\n");
  /** @type {Record<string, [string, Record<string, unknown>]>} */
  const calls = {
    bash: ["Bash", { command: "tool test && tool push origin main", description: "Test and push" }],
    "bash-bare": ["Bash", { command: "tool test" }],
    "bash-lines": ["Bash", { command: "tool one\ntool two \\\n  --flag", description: "Run two steps" }],
    "bash-long": ["Bash", { command: `tool run ${"--option value ".repeat(12)}end`, description: "Run with many options" }],
    "bash-check": ["Bash", { command: "tool run $(other) > out.txt", description: "Keep the output" }],
    read: ["Read", { file_path: join(root, "home/notes.md") }],
    write: ["Write", { file_path: join(root, "project/src/new.js"), content: "new\n" }],
    edit: ["Edit", { file_path: join(root, "project/src/app.js"), old_string: "old", new_string: "new" }],
    fetch: ["WebFetch", { url: "https://www.example.com/docs", prompt: "Sum it up" }],
  };
  const terminal = await openTerminal([executable, "--permission-mode", "default"], place);
  try {
    await terminal.screenWith(/❯/);
    for (const [sample, [name, input]] of Object.entries(calls)) {
      // Claude Code edits only a file that it has read.
      if (name === "Edit") nextCalls.push({ id: "toolu_first", name: "Read", input: { file_path: input.file_path } });
      nextCalls.push({ id: `toolu_${sample}`, name, input });
      await terminal.press("go", "Enter");
      const screen = await terminal.screenWith(/Do you want to/);
      save(`prompts/${sample}.txt`, screen.slice(screen.lastIndexOf("❯ go\n") + "❯ go\n".length));
      await terminal.press("Escape", "/clear", "Enter");
    }
  } finally {
    await terminal.close();
  }
}

/** @param {Setup} setup */
async function addedServers({ claude, read, save }) {
  for (const scope of ["local", "user", "project"]) {
    await claude("mcp", "add", `${scope}-stdio`, "--scope", scope, "--env", "KEY=value", "--", "some-command", "--flag");
    await claude("mcp", "add", "--scope", scope, "--transport", "http", `${scope}-http`, `${api.url}/mcp`, "--header", "X-Key: value");
  }
  // The other keys identify the installation.
  const { mcpServers, projects } = JSON.parse(read("home/.claude.json"));
  save("mcp-add/claude.json", `${JSON.stringify({ mcpServers, projects }, null, 2)}\n`);
  save("mcp-add/mcp.json", read("project/.mcp.json"));
}

const usual = setUp(SETUP);
await printedSamples(usual);
await terminalSamples(usual);
const wide = setUp({ servers: [...SETUP.servers, MANY_TOOLS] });
wide.save("init-node-cut.txt", `${format(await initMessage(wide))}\n`);
await builtinPrompts(setUp({ servers: [] }));
await addedServers(setUp({ servers: [] }));
api.close();
execFileSync("tar", ["-c", "-C", output, ...readdirSync(output)], { stdio: "inherit" });
