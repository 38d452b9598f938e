// Runs a host once, either to its end or until it sends its tools to the model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const PATIENCE_MS = 180_000;

/**
 * The host gets a process group of its own, so that its servers end with it.
 * @param {string} home
 * @param {string[]} command may start with NAME=VALUE
 */
function start(home, command) {
  const child = spawn("env", [`HOME=${home}`, ...command], { cwd: home, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const stop = () => {
    clearTimeout(timer);
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  };
  const timer = setTimeout(stop, PATIENCE_MS);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]).finally(stop);
  return { stop, ended };
}

/**
 * @param {string} home
 * @param {string[]} command
 */
export async function output(home, command) {
  const [stdout, stderr, [code]] = await start(home, command).ended;
  if (code !== 0) throw new Error(`the host failed: ${stdout}${stderr}`);
  return stdout;
}

/**
 * Stands in for the model's API on loopback, and gives the first request that carries tools.
 * @param {string} home
 * @param {(url: string) => string[]} prepare gives the command for an API at that address
 * @returns {Promise<any>}
 */
export async function firstModelRequest(home, prepare) {
  const api = createServer().listen(0, "127.0.0.1");
  await once(api, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (api.address());
  const host = start(home, prepare(`http://127.0.0.1:${port}`));
  /** @type {unknown} */
  let found;
  api.on("request", async (request, response) => {
    const body = JSON.parse((await text(request).catch(() => "")) || "{}");
    if (!body.tools?.length) return void response.writeHead(400).end("{}");
    found ??= body;
    host.stop();
  });
  const [stdout, stderr] = await host.ended;
  api.closeAllConnections();
  api.close();
  if (!found) throw new Error(`the host sent no tools: ${stdout}${stderr}`);
  return found;
}
