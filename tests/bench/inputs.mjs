// Seeded inputs. `scale` 1 is the usual size: 20 servers, 300 tools, 600 rules, 10 hooks and 10 subagents.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const SHAPES = ["exact", "prefix", "leading-star", "colliding", "typos", "commands"];
export const SCALES = [1, 10];

const VERBS = "get list search create update move copy close open read write sync delete".split(" ");
export const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function vocabulary(seed) {
  let state = seed;
  const pick = (items) => items[(state = (state * 48271) % 0x7fffffff) % items.length];
  const word = () => repeat(pick([3, 4, 5]), () => pick("bcdfgklmnprstvz") + pick("aeiou")).join("");
  return { pick, word };
}

const normalised = (name) => name.replaceAll(/[^\w-]/g, "_");
const swapLetters = (text, at) => text.slice(0, at) + text[at + 1] + text[at] + text.slice(at + 2);

/** Each shape's rule for one tool. `turn` is 0 or 1, since there are two rules for each tool. */
const RULES = {
  exact: (server, tool, turn) => `mcp__${server}__${tool}${turn ? "_all" : ""}`,
  prefix: (server, tool, turn) => `mcp__${server}__${tool.slice(0, -1 - turn)}*`,
  "leading-star": (server, tool, turn) => (turn ? `*__${tool}` : `*${server.slice(-5)}__*${tool.slice(-5)}`),
  colliding: (server, tool, turn) => `mcp__${normalised(server)}__${tool}${turn ? "*" : ""}`,
  typos: (server, tool, turn) => (turn ? `mcp__${swapLetters(server, 2)}__${tool}` : `mcp__${server}__${swapLetters(tool, tool.length - 3)}`),
};

/** Rules on commands, paths and domains, as most real projects have, and 1,000 calls. */
function commandScenario(scale) {
  const { pick, word } = vocabulary(3);
  const programs = [..."git npm cargo docker gh kubectl make uv".split(" "), ...repeat(22 * scale, word)];
  const commands = repeat(480 * scale, () => `${pick(programs)} ${pick([pick(VERBS), word()])}`);
  const [folders, hosts] = [repeat(90 * scale, () => `${pick(["src", "docs", "lib"])}/${word()}`), repeat(30 * scale, () => `${word()}.example`)];
  const rules = { allow: [], ask: [], deny: [] };
  const texts = [
    ...commands.map((command) => `Bash(${command}${pick([" *", ":*", "", " * --force*"])})`),
    ...folders.map((folder) => `${pick(["Read", "Edit"])}(${folder}${pick(["/**", "/*.key", ""])})`),
    ...hosts.map((host) => `WebFetch(domain:${pick(["", "*."])}${host})`),
  ];
  for (const text of texts) rules[pick(["allow", "allow", "allow", "ask", "deny"])].push(text);
  const line = () => `${pick(["", "", "cd web && "])}${pick(commands)} ${word()}${pick(["", "", " 2>&1 | tail -5", ` && cat ${pick(folders)}/a.ts`])}`;
  const bash = () => ({ name: "Bash", input: { command: line() } });
  const read = () => ({ name: "Read", input: { file_path: `/home/me/project/${pick(folders)}/${word()}.ts` } });
  const fetch = () => ({ name: "WebFetch", input: { url: `https://${pick(hosts)}/` } });
  const { servers, calls } = scenario("exact", 1);
  // With no mode set, as in most projects, Try also judges under `auto`.
  return { version: "2.1.358", noModeSet: true, servers: servers.slice(0, 2), rules: { project: rules }, calls: [...calls, ...repeat(1000 * scale - 1, () => pick([bash, bash, bash, read, fetch])())] };
}

export function scenario(shape, scale) {
  if (shape === "commands") return commandScenario(scale);
  const { pick, word } = vocabulary(1);
  const newTools = () => repeat(15, () => `${pick(VERBS)}_${word()}`);
  const sameTools = newTools();
  const servers = repeat(20 * scale, (index) =>
    shape === "colliding"
      ? { name: `hub${String.fromCodePoint(0x4e00 + index)}x`, source: "project", tools: sameTools }
      : { name: `${word()}-${word()}`, source: "project", tools: newTools() },
  );
  const rules = { allow: [], ask: [], deny: [] };
  // Claude Code skips an allow rule that starts with a star.
  const lists = shape === "leading-star" ? ["ask", "deny"] : ["allow", "allow", "allow", "ask", "deny"];
  for (const { name, tools } of servers) {
    for (const tool of tools) rules[pick(lists)].push(RULES[shape](name, tool, 0), RULES[shape](name, tool, 1));
  }
  const anyTool = (server = pick(servers)) => `mcp__${normalised(server.name)}__${pick(server.tools)}`;
  return {
    version: "2.1.358",
    servers,
    rules: { project: rules },
    hooks: repeat(10 * scale, () => ({ layer: "project", matcher: anyTool().replace(/_[a-z]+$/, "_.*"), decision: "none" })),
    subagents: repeat(10 * scale, (index) => ({ name: `agent-${index}`, tools: ["Read", ...repeat(5, () => anyTool())] })),
    calls: repeat(scale, () => ({ name: anyTool() })),
  };
}

/** The same scenario with its first deny rule gone, for comparisons. */
export const loosened = (before) => ({ ...before, rules: { project: { ...before.rules.project, deny: before.rules.project.deny.slice(1) } } });

const pretty = (value) => JSON.stringify(value, null, 2);
const configOf = (names) => Object.fromEntries(names.map((name) => [name, { type: "stdio", command: "true" }]));

/** The files of a project that holds the scenario, by path. Files name no tools. */
export function projectFiles({ servers, rules, hooks = [], subagents = [] }) {
  const PreToolUse = hooks.map(({ matcher }) => ({ matcher, hooks: [{ type: "command", command: "true" }] }));
  const agent = ({ name, tools }) => [`.claude/agents/${name}.md`, `---\nname: ${name}\ndescription: Reviews code\ntools: ${tools.join(", ")}\n---\nReview.\n`];
  return {
    ".mcp.json": pretty({ mcpServers: configOf(servers.map(({ name }) => name)) }),
    ".claude/settings.json": pretty({ permissions: rules.project, ...(hooks.length > 0 && { hooks: { PreToolUse } }) }),
    ...Object.fromEntries(subagents.map(agent)),
  };
}

/** 100 servers and 5,000 rules. */
export function largeProject() {
  const { pick, word } = vocabulary(2);
  const servers = repeat(100, () => ({ name: `${word()}-${word()}` }));
  const each = (count, tool) => servers.flatMap(({ name }) => repeat(count, () => `mcp__${name}__${tool()}`));
  const project = {
    allow: each(30, () => `${pick(VERBS)}_${word()}`),
    ask: each(10, () => `admin_${word()}*`),
    deny: [...each(9, () => `delete_${word()}`), ...repeat(100, () => `mcp__*__drop_${word()}*`)],
  };
  return projectFiles({ servers, rules: { project } });
}

/** One input for each importer, as `{importer: [path, text]}`. */
export function importSamples(scale) {
  const source = scenario("exact", scale);
  const files = projectFiles(source);
  const { allow, deny } = source.rules.project;
  const servers = source.servers.map(({ name }) => name);
  const names = source.servers.flatMap(({ name, tools }) => tools.map((tool) => `mcp__${name}__${tool}`));
  const flags = `--allowedTools "${allow.join(",")}" --disallowedTools "${deny.join(",")}"`;
  const init = { type: "system", subtype: "init", tools: names, mcp_servers: servers.map((name) => ({ name, status: "connected" })) };
  const contextRows = names.map((name) => `| ${name} | ${name.split("__")[1]} | 40 |`);
  return {
    ".mcp.json": [".mcp.json", files[".mcp.json"]],
    settings: ["settings.json", files[".claude/settings.json"]],
    "~/.claude.json": [".claude.json", pretty({ numStartups: 1, mcpServers: configOf(servers), projects: {} })],
    subagent: ["agent.md", `---\nname: big\ndescription: Reviews code\ntools: ${names.join(", ")}\n---\n`],
    "command line": ["command.txt", `claude -p review ${flags}`],
    workflow: ["claude.yml", `on: push\njobs:\n  review:\n    steps:\n      - uses: anthropics/claude-code-action@v1\n        with:\n          claude_args: |\n            ${flags}\n`],
    "SDK options": ["options.ts", `const options = { allowedTools: ${pretty(allow)}, disallowedTools: ${pretty(deny)} };`],
    "init message": ["init.json", JSON.stringify(init)],
    "/context": ["context.md", ["## Context Usage", "", "### MCP Tools", "", "| Tool | Server | Tokens |", "|------|--------|--------|", ...contextRows].join("\n")],
    "claude mcp list": ["list.txt", servers.map((name) => `${name}: true - ✔ Connected`).join("\n")],
    "tools/list": ["tools.json", pretty({ tools: names.map((name) => ({ name: name.split("__")[2], inputSchema: { type: "object" } })) })],
    names: ["names.txt", names.join("\n")],
  };
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
