// Usage: node record.mjs HOST VERSION < CASES.jsonl > RECORDED.jsonl
// A recorded line has `offered`: each [name, server index, tool as typed] that the host listed.
// Where a host puts a tool in a namespace, that is a fourth item. `refused` says that the host
// stopped at a collision.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { hosts } from "./hosts.mjs";

/**
 * @param {{name: string, tools: string[], delayMs?: number}} server
 * @param {number} id
 */
function dummy({ name, tools, delayMs }, id) {
  const argument = Buffer.from(JSON.stringify({ id, tools, delayMs })).toString("base64url");
  return [name, { command: process.execPath, args: [join(import.meta.dirname, "dummy-server.mjs"), argument] }];
}

/** @param {{name: string, description?: string, namespace?: string}} tool */
function withOrigin({ name, description, namespace }) {
  const origin = description?.match(/origin=(\[\d+,"(?:[^"\\]|\\.)*"\])/s)?.[1];
  return origin ? [[name, ...JSON.parse(origin), ...(namespace ? [namespace] : [])]] : [];
}

/**
 * @param {string} host
 * @param {Parameters<typeof dummy>[0][]} servers
 */
async function observe(host, servers) {
  try {
    const listed = await hosts[host](Object.fromEntries(servers.map(dummy)), mkdtempSync(join(tmpdir(), "home-")));
    return { offered: listed.flatMap(withOrigin) };
  } catch (error) {
    if (error instanceof Error && error.message.startsWith("Tool name collision")) return { offered: [], refused: true };
    throw error;
  }
}

const [host, version] = process.argv.slice(2);
for (const line of (await text(process.stdin)).split("\n").filter(Boolean)) {
  const { id, scenario } = JSON.parse(line);
  console.log(JSON.stringify({ id, version, ...(await observe(host, scenario.servers)) }));
}
