// How each host is given the dummy servers, and where its tool names show.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { firstModelRequest, output } from "./run.mjs";

/** @typedef {Record<string, {command: string, args: string[]}>} Servers */
/** @typedef {{name: string, description?: string}} Listed */

/**
 * @param {string} path
 * @param {string} text
 */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/**
 * @param {Servers} servers
 * @param {(server: Servers[string]) => object} convert
 */
const mapServers = (servers, convert) => Object.fromEntries(Object.entries(servers).map(([name, server]) => [name, convert(server)]));

const installed = (/** @type {string} */ path) => join(import.meta.dirname, path);

/** @type {Record<string, (servers: Servers, home: string) => Promise<Listed[]>>} */
export const hosts = {
  async codex(servers, home) {
    const request = await firstModelRequest(home, (url) => {
      const tables = Object.entries(servers).map(([name, { command, args }]) =>
        `[mcp_servers.${JSON.stringify(name)}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\nstartup_timeout_sec = 60`);
      write(`${home}/.codex/config.toml`, [
        'model = "scripted"\nmodel_provider = "scripted"\nmcp_optional_startup_grace_ms = 0',
        `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"`,
        ...tables,
      ].join("\n"));
      return [installed("codex/bin/codex"), "exec", "--skip-git-repo-check", "hello"];
    });
    return request.tools.flatMap((/** @type {Listed & {tools?: Listed[]}} */ entry) =>
      entry.tools?.map((tool) => ({ ...tool, namespace: entry.name })) ?? [entry]);
  },

  async gemini(servers, home) {
    write(`${home}/.gemini/settings.json`, JSON.stringify({
      mcpServers: servers,
      security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
      privacy: { usageStatisticsEnabled: false },
    }));
    // Without a terminal, tools that would need approval are left out, so all are approved. None is called.
    const request = await firstModelRequest(home, (url) =>
      ["GEMINI_API_KEY=placeholder", "GEMINI_CLI_NO_RELAUNCH=true", `GOOGLE_GEMINI_BASE_URL=${url}`, installed("gemini/bin/gemini"), "--model", "gemini-2.5-pro", "--approval-mode", "yolo", "--prompt", "hello"]);
    return request.tools.flatMap((/** @type {{functionDeclarations: Listed[]}} */ group) => group.functionDeclarations);
  },

  async opencode(servers, home) {
    const request = await firstModelRequest(home, (url) => {
      write(`${home}/.config/opencode/opencode.json`, JSON.stringify({
        model: "scripted/scripted",
        provider: { scripted: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1` }, models: { scripted: {} } } },
        mcp: mapServers(servers, ({ command, args }) => ({ type: "local", command: [command, ...args], timeout: 60_000 })),
      }));
      return ["OPENCODE_DISABLE_MODELS_FETCH=1", installed("opencode/node_modules/opencode-linux-x64/bin/opencode"), "run", "--pure", "hello"];
    });
    return request.tools.map((/** @type {{function: Listed}} */ tool) => tool.function);
  },

  async fastmcp(servers, home) {
    const config = write(`${home}/mcp.json`, JSON.stringify({ mcpServers: servers }));
    return JSON.parse(await output(home, [installed("fastmcp/bin/fastmcp"), "list", config, "--json"])).tools;
  },

  async langchain(servers, home) {
    // The package has no command line, so its one documented call is made inline.
    const call = `import asyncio, json, sys
from langchain_mcp_adapters.client import MultiServerMCPClient
tools = asyncio.run(MultiServerMCPClient(json.loads(sys.argv[1]), tool_name_prefix=True).get_tools())
print(json.dumps([{"name": tool.name, "description": tool.description} for tool in tools]))`;
    const connections = mapServers(servers, (server) => ({ ...server, transport: "stdio" }));
    return JSON.parse(await output(home, [installed("langchain/bin/python"), "-c", call, JSON.stringify(connections)]));
  },

  async "langchain-js"(servers) {
    const { MultiServerMCPClient } = createRequire(installed("langchain-js/"))("@langchain/mcp-adapters");
    const client = new MultiServerMCPClient({ mcpServers: servers });
    return client.getTools().finally(() => client.close());
  },
};
