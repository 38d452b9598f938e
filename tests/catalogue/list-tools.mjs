// Starts a stdio MCP server and prints its catalogue entry: names and hints only.
// Usage: node list-tools.mjs ID REGISTRY PACKAGE VERSION [NAME=VALUE...] COMMAND [ARGUMENT...]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
const INTERACTION = "anthropic/requiresUserInteraction";
const PATIENCE_MS = 120_000;

const [id, registry, packageName, version, ...command] = process.argv.slice(2);
const server = spawn("env", command, { stdio: ["pipe", "pipe", "inherit"] });
const messages = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
process.on("exit", () => server.kill("SIGKILL"));
setTimeout(() => server.kill("SIGKILL"), PATIENCE_MS);

/** @param {object} message */
function send(message) {
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

let lastId = 0;
/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
async function request(method, params) {
  send({ id: ++lastId, method, params });
  for (;;) {
    const { value: line, done } = await messages.next();
    if (done) throw new Error(`${id} gave no answer to ${method}`);
    if (!line.startsWith("{")) continue;
    const message = JSON.parse(line);
    if (message.method === "roots/list") send({ id: message.id, result: { roots: [] } });
    if (message.method || message.id !== lastId) continue;
    if (message.error) throw new Error(`${id} refused ${method}: ${message.error.message}`);
    return message.result;
  }
}

/** @param {{name: string, annotations?: Record<string, unknown>, _meta?: Record<string, unknown>}} tool */
function nameAndHints({ name, annotations, _meta }) {
  const hints = HINTS.map((hint) => [hint, annotations?.[hint]]).filter(([, value]) => typeof value === "boolean");
  return { name, annotations: Object.fromEntries(hints), ...(_meta?.[INTERACTION] === true && { _meta: { [INTERACTION]: true } }) };
}

// Some servers list more tools to a client that offers roots and elicitation, as Claude Code does.
await request("initialize", { protocolVersion: "2025-06-18", capabilities: { roots: {}, elicitation: {} }, clientInfo: { name: "rulescope", version: "1" } });
send({ method: "notifications/initialized" });
await new Promise((resolve) => setTimeout(resolve, 500));

const tools = [];
let cursor;
do {
  const page = await request("tools/list", { cursor });
  tools.push(...page.tools.map(nameAndHints));
  cursor = page.nextCursor;
} while (cursor);
if (tools.length === 0) throw new Error(`${id} lists no tools`);

process.stdout.write(`${JSON.stringify({ id, registry, package: packageName, version, tools })}\n`, () => process.exit());
