// The commands `dummy-server INDEX` and `dummy-hook INDEX [EVENT DECISION]`. They are on PATH in each
// run, so a case's raw files can name them and hold no machine path.
/** @import { Server } from "./types.js" */
import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { originText } from "./origin.mjs";

const SERVER = fileURLToPath(new URL("dummy-server.mjs", import.meta.url));

/** @param {string} root */
const hookLog = (root) => join(root, "hooks.log");

/**
 * @param {Server[]} servers
 * @param {string} root
 */
export function installDummies(servers, root) {
  const starts = servers.map(({ tools, delayMs }, id) => {
    const argument = Buffer.from(JSON.stringify({ id, tools, delayMs })).toString("base64url");
    return `${id}) exec node '${SERVER}' ${argument};;`;
  });
  const scripts = {
    "dummy-server": `case $1 in\n${starts.join("\n")}\nesac`,
    "dummy-hook": `printf '[%s,%s]\\n' "$1" "$(cat)" >> '${hookLog(root)}'
case $2 in
PreToolUse) printf '{"hookSpecificOutput":{"hookEventName":"%s","permissionDecision":"%s"}}' "$2" "$3";;
PermissionRequest) printf '{"hookSpecificOutput":{"hookEventName":"%s","decision":{"behavior":"%s"}}}' "$2" "$3";;
esac`,
    // Stands in for the shell of an inert case. It drops every command but those two.
    "dummy-shell": `case $1 in\n*[!A-Za-z0-9\\ -]*) ;;\n"dummy-hook "* | "dummy-server "*) exec $1;;\nesac`,
  };
  mkdirSync(join(root, "bin"), { recursive: true });
  for (const [name, script] of Object.entries(scripts)) writeFileSync(join(root, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/**
 * @param {Server} server
 * @param {number} id
 */
export function sdkServer({ name, tools }, id) {
  const defined = tools.map((entry) => {
    const { name, annotations, _meta } = typeof entry === "string" ? { name: entry } : entry;
    const text = originText([id, name]);
    // Claude Code reuses a description for tools with equal names and schemas, so each schema differs.
    return { ...tool(name, text, { [`server${id}`]: z.unknown().optional() }, async () => ({ content: [{ type: "text", text }] }), { annotations }), ...(_meta && { _meta }) };
  });
  return createSdkMcpServer({ name, tools: defined });
}

/**
 * Each hook that ran, with what Claude Code told it.
 * @param {string} root
 * @returns {[index: number, input: { tool_use_id?: string, tool_name?: string, tool_input?: unknown }][]}
 */
export function hookRuns(root) {
  const log = existsSync(hookLog(root)) ? readFileSync(hookLog(root), "utf8") : "";
  return log.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
