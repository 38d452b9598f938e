// Usage: [CALLS=N] [SEED=WORD] run transcripts.mjs VERSION... > TRANSCRIPTS.tar
// Keeps what each version writes of a session, its subagent and its fork. The last version also
// makes a long run, with the verdict of each call. No command is run, and every prompt is refused.
/** @import { ToolCall } from "./types.js" */
import { query } from "@anthropic-ai/claude-agent-sdk";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Chance } from "./chance.mjs";
import { sdkServer } from "./dummies.mjs";
import { everydayCall, FILES, TRACKER_TOOLS } from "./everyday-calls.mjs";
import { write } from "./lay-out.mjs";
import { startApi } from "./scripted-api.mjs";

const HOME = "/home/me", PROJECT = "/home/me/project";
const LONG_RUN = Number(process.env.CALLS || 100), CALLS_IN_A_TURN = 40;
const LOOKALIKE = JSON.stringify({ type: "assistant", message: { content: [{ type: "tool_use", id: "toolu_text", name: "Bash", input: { command: "only text" } }] } });

if (readdirSync("/home").length) throw new Error("This needs a private, empty /home");

const output = mkdtempSync(join(tmpdir(), "transcripts-"));
/** The turns that are left, by the word in the prompt that asks for them. @type {Record<string, ToolCall[][]>} */
let script = {};
const api = await startApi(({ tools, messages }) => {
  const prompts = JSON.stringify(messages.map(({ content }) => (typeof content === "string" ? content : content.map((block) => block.text))));
  const word = Object.keys(script).findLast((it) => prompts.includes(it));
  return (tools?.length && word && script[word].shift()) || [];
});
const env = {
  PATH: process.env.PATH, HOME, SHELL: "/bin/bash", CLAUDE_CODE_SHELL_PREFIX: "/bin/true",
  ANTHROPIC_BASE_URL: api.url, HTTPS_PROXY: api.url, NO_PROXY: "127.0.0.1", ANTHROPIC_API_KEY: "placeholder",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", ENABLE_TOOL_SEARCH: "false", MCP_CONNECTION_NONBLOCKING: "0",
};

/** @param {Record<string, string>} files */
function layOut(files) {
  rmSync(HOME, { recursive: true, force: true });
  write(join(HOME, ".claude.json"), { projects: { [PROJECT]: { hasTrustDialogAccepted: true, allowedTools: [] } } });
  write(join(HOME, ".claude/settings.json"), { skipWebFetchPreflight: true });
  for (const [path, text] of Object.entries(files)) write(join(PROJECT, ".claude", path), text);
  write(join(PROJECT, "calls.txt"), `${LOOKALIKE}\n`);
}

/**
 * Claude Code's own prompts make up most of a file, and are not ours to keep.
 * @param {string} folder
 * @param {(record: { type: string, message?: { role?: string } }) => boolean} isKept
 */
function saveTranscripts(folder, isKept) {
  const projects = join(HOME, ".claude/projects");
  for (const path of readdirSync(projects, { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".jsonl"))) {
    const lines = readFileSync(join(projects, path), "utf8").split(/(?<=\n)/);
    write(join(output, folder, path), lines.filter((line) => isKept(JSON.parse(line))).join(""));
  }
}

/**
 * Its commands all prompt, since the oldest versions know no prefix for the shell.
 * @param {string} version
 * @param {string} executable
 */
async function shortSession(version, executable) {
  layOut({});
  /** @type {(id: string, command: string) => ToolCall} */
  const bash = (id, command) => ({ id: `toolu_${id}`, name: "Bash", input: { command, description: "Check the work" } });
  const agent = { description: "Look around", prompt: "sub-task", subagent_type: "general-purpose" };
  script = {
    "first-task": [
      [bash("test", "npm test"), { id: "toolu_read", name: "Read", input: { file_path: join(PROJECT, "calls.txt") } }],
      [bash("again", "npm test"), { id: "toolu_agent", name: "Task", input: agent }],
    ],
    "sub-task": [[bash("sub", "make docs")]],
    "next-task": [[bash("next", "npm run build")]],
  };
  /** @param {string[]} words */
  async function claude(...words) {
    const running = promisify(execFile)(executable, ["--output-format", "stream-json", "--verbose", "--permission-mode", "default", "-p", ...words], { cwd: PROJECT, env: { ...env, HTTPS_PROXY: "" }, timeout: 120_000 });
    running.child.stdin?.end();
    return (await running).stdout;
  }
  const stream = await claude(`first-task\n${LOOKALIKE}`);
  write(join(output, version, "stream.jsonl"), stream);
  // Version 1 has no such flag, and forks whenever it resumes.
  await claude("next-task", "--resume", JSON.parse(stream.split("\n")[0]).session_id, ...(version.startsWith("1.") ? [] : ["--fork-session"]));
  saveTranscripts(join(version, "projects"), ({ type, message }) => !/^(attachment|api-request-(shape|blob))$/.test(type) || message?.role === "assistant");
}

/** @param {string} executable */
async function longRun(executable) {
  layOut(FILES);
  const chance = new Chance(process.env.SEED || "replay");
  const calls = Array.from({ length: LONG_RUN }, (_, index) => ({ id: `toolu_${index}`, ...everydayCall(chance, index) }));
  script = { "long-task": Array.from({ length: Math.ceil(LONG_RUN / CALLS_IN_A_TURN) }, (_, turn) => calls.slice(turn * CALLS_IN_A_TURN, (turn + 1) * CALLS_IN_A_TURN)) };
  script["long-task"].push(
    [{ id: "toolu_agent", name: "Agent", input: { description: "Write a page", prompt: "sub-task", subagent_type: "writer", run_in_background: false } }],
    [{ id: "toolu_skill", name: "Skill", input: { skill: "release" } }],
    [{ id: "toolu_publish", name: "Bash", input: { command: "npm publish --dry-run" } }],
  );
  script["sub-task"] = [[{ id: "toolu_page", name: "Write", input: { file_path: join(PROJECT, "docs/page.md"), content: "Some text\n" } }]];
  const tracker = sdkServer({ name: "tracker", tools: TRACKER_TOOLS }, 0);
  /** @type {Record<string, string>} */
  const verdicts = {};
  for await (const message of query({ prompt: "long-task", options: {
    cwd: PROJECT, env, settingSources: ["user", "project"], permissionMode: "default", title: "long run", pathToClaudeCodeExecutable: executable, mcpServers: { tracker },
    canUseTool: async (_name, _input, { toolUseID }) => { verdicts[toolUseID] = "ask"; return { behavior: "deny", message: "refused at the prompt" }; },
  } })) {
    if (message.type === "system" && message.subtype === "permission_denied") verdicts[message.tool_use_id] ??= "deny";
    for (const block of message.type === "user" && Array.isArray(message.message.content) ? message.message.content : []) {
      if (block.type !== "tool_result") continue;
      const text = JSON.stringify(block.content);
      verdicts[block.tool_use_id] ??= /denied by your permission settings|covered by a \w+ deny rule|has been denied/.test(text) ? "deny" : /<tool_use_error>/.test(text) ? "invalid" : "allow";
    }
  }
  for (const [path, text] of Object.entries(FILES)) write(join(output, "long/claude", path), text);
  write(join(output, "long/verdicts.json"), `${JSON.stringify(verdicts)}\n`);
  saveTranscripts("long/projects", ({ type }) => type === "assistant");
}

const targets = process.argv.slice(2).map((target) => target.split("="));
for (const [version, executable] of targets) await shortSession(version, executable);
await longRun(targets[targets.length - 1][1]);
api.close();
execFileSync("tar", ["-c", "-C", output, ...readdirSync(output)], { stdio: "inherit" });
