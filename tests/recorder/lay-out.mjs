// Turns a scenario into the files and the SDK options that a user would have.
/** @import { Options } from "@anthropic-ai/claude-agent-sdk" */
/** @import { Hook, Layer, Scenario, Server } from "./types.js" */
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { installDummies, sdkServer } from "./dummies.mjs";

/** Stands in a subagent's prompt, so that its requests can be told from the main agent's. */
export const SUBAGENT_MARK = "subagent-under-test";

/**
 * @param {string} path
 * @param {string | object} value
 */
export function write(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value));
}

/**
 * @param {Scenario} scenario
 * @param {(server: Server) => boolean} keep
 */
function stdioServers({ servers }, keep) {
  return Object.fromEntries(servers.flatMap((server, id) => (keep(server) ? [[server.name, { command: "dummy-server", args: [String(id)] }]] : [])));
}

/**
 * @param {Scenario} scenario
 * @param {Hook["layer"]} wanted
 */
function hooksIn({ hooks = [] }, wanted) {
  /** @type {Record<string, object[]>} */
  const byEvent = {};
  hooks.forEach(({ event = "PreToolUse", layer = "user", matcher, if: condition, decision = "none" }, index) => {
    if (layer !== wanted) return;
    const command = `dummy-hook ${index}${decision === "none" ? "" : ` ${event} ${decision}`}`;
    (byEvent[event] ??= []).push({ matcher, hooks: [{ type: "command", if: condition, command }] });
  });
  return Object.keys(byEvent).length ? byEvent : undefined;
}

/**
 * @param {Scenario} scenario
 * @param {Layer} layer
 */
function settings(scenario, layer) {
  const own = {
    // Left on, this would hand plan mode's prompts to the classifier.
    user: { useAutoModeDuringPlan: false, skipWebFetchPreflight: true },
    project: {},
    local: { disabledMcpjsonServers: scenario.disabledProjectServers },
    managed: { allowManagedPermissionRulesOnly: scenario.managedRulesOnly, deniedMcpServers: scenario.deniedServers?.map((serverName) => ({ serverName })) },
    cli: {},
  };
  const { rules, additionalDirectories } = scenario;
  const permissions = layer === "user" && additionalDirectories ? { ...rules?.user, additionalDirectories } : rules?.[layer];
  return { permissions, hooks: hooksIn(scenario, layer), ...own[layer] };
}

/**
 * @param {Scenario} scenario
 * @param {string} root
 * @returns {Options["plugins"]}
 */
function writePlugins(scenario, root) {
  const hooks = hooksIn(scenario, "plugin");
  const names = [...new Set(scenario.servers.flatMap((server) => server.plugin ?? []))];
  if (hooks && !names.length) names.push("hooks");
  return names.map((name, index) => {
    const path = join(root, `plugin${index}`);
    write(join(path, ".claude-plugin/plugin.json"), { name });
    // Raw files of a plugin stand alone, since some cases are about what it may leave out.
    if (!Object.keys(scenario.files ?? {}).some((file) => file.startsWith(`plugin${index}/`))) {
      write(join(path, ".mcp.json"), { mcpServers: stdioServers(scenario, (server) => server.plugin === name) });
    }
    if (hooks && index === 0) write(join(path, "hooks/hooks.json"), { hooks });
    return { type: "local", path };
  });
}

/**
 * @param {Scenario} scenario
 * @param {string} root
 * @param {string} home
 */
function writeFiles(scenario, root, home) {
  /** @param {string} path */
  const placed = (path) => resolve(root, path.replace(/^home\//, `${home}/`));
  /** @param {Server["source"]} wanted */
  const from = (wanted) => stdioServers(scenario, ({ source = "user" }) => source === wanted);
  const project = join(root, "project");
  const generated = {
    "home/.claude.json": { mcpServers: from("user"), projects: { [project]: { hasTrustDialogAccepted: scenario.trusted ?? true, mcpServers: from("local") } } },
    "home/.claude/settings.json": settings(scenario, "user"),
    "project/.mcp.json": { mcpServers: from("project") },
    "project/.claude/settings.json": settings(scenario, "project"),
    "project/.claude/settings.local.json": settings(scenario, "local"),
    "cli-servers.json": { mcpServers: from("cli") },
  };
  for (const [path, value] of Object.entries(generated)) {
    if (!scenario.startIn || !path.startsWith("project/")) write(placed(path), value);
  }
  for (const { allowedTools, ...subagent } of scenario.subagents ?? []) {
    const isSkill = subagent.name.startsWith("/");
    const fields = Object.entries(isSkill ? { "allowed-tools": allowedTools, "disallowed-tools": subagent.disallowedTools } : subagent);
    const lines = fields.filter(([, value]) => value !== undefined).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
    write(join(home, ".claude", isSkill ? `skills${subagent.name}/SKILL.md` : `agents/${subagent.name}.md`), `---\ndescription: probe\n${lines.join("")}---\n${SUBAGENT_MARK}\n`);
  }
  for (const [path, file] of Object.entries(scenario.files ?? {})) {
    write(placed(path), typeof file === "string" ? file.replaceAll("/path/to/", `${root}/`) : Buffer.from(file.base64, "base64"));
  }
  for (const [path, target] of Object.entries(scenario.links ?? {})) {
    mkdirSync(dirname(placed(path)), { recursive: true });
    symlinkSync(target, placed(path));
  }
  for (const folder of scenario.additionalDirectories ?? []) mkdirSync(resolve(project, folder.replace(/^~/, home)), { recursive: true });
}

/**
 * Writes the scenario under `root`, and returns the options that go with it.
 * @param {Scenario} scenario
 * @param {string} root
 * @param {string} [home]
 * @returns {Options}
 */
export function layOut(scenario, root, home = join(root, "home")) {
  installDummies(scenario.servers, root);
  const plugins = writePlugins(scenario, root);
  writeFiles(scenario, root, home);
  const rawManaged = scenario.files?.["managed-settings.json"];
  const managed = JSON.parse(typeof rawManaged === "string" ? rawManaged : JSON.stringify(settings(scenario, "managed")));
  const cwd = join(root, scenario.startIn ?? "project");
  mkdirSync(cwd, { recursive: true });
  return {
    cwd,
    settingSources: ["user", "project", "local"],
    mcpServers: Object.fromEntries(scenario.servers.flatMap((server, id) => (server.source === "sdk" ? [[server.name, sdkServer(server, id)]] : []))),
    extraArgs: { "mcp-config": join(root, "cli-servers.json") },
    plugins,
    allowedTools: scenario.rules?.cli?.allow,
    disallowedTools: scenario.rules?.cli?.deny,
    managedSettings: Object.keys(managed).length ? managed : undefined,
    tools: scenario.builtinTools,
    toolAliases: scenario.toolAliases,
    // Some versions start in auto mode unless they are told a mode.
    permissionMode: scenario.mode ?? (JSON.stringify(scenario.files ?? {}).includes("defaultMode") ? undefined : "default"),
    allowDangerouslySkipPermissions: scenario.mode === "bypassPermissions",
  };
}

/**
 * The whole environment of a Claude Code process.
 * @param {string} root
 * @param {string} apiUrl
 * @param {string} [home]
 */
export function environment(root, apiUrl, home = join(root, "home")) {
  return {
    PATH: `${join(root, "bin")}:${process.env.PATH}`,
    HOME: home,
    TMPDIR: root,
    ANTHROPIC_BASE_URL: apiUrl,
    ANTHROPIC_API_KEY: "placeholder",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ENABLE_TOOL_SEARCH: "false",
    MCP_CONNECTION_NONBLOCKING: "0",
  };
}
