// Serves a folder on loopback as a careful static host would: compressed, with validators and a strict policy.
import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

export const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'";

// Another site can point a name of its own at loopback. Any port will do, since a tunnel may change it.
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

// Windows gives other characters a meaning in a path, such as the backslash and the colon.
const PLAIN_PATH = /^[\w./-]+$/;

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/**
 * @param {Buffer} bytes
 * @param {number} quality from 0 to 11
 */
export const brotli = (bytes, quality) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } });

/**
 * @param {string} root
 * @param {{ port?: number, base?: string, quality?: number }} [options] `base` is the sub-path, between slashes
 */
export async function serve(root, { port = 0, base = "/", quality = 5 } = {}) {
  /** @type {Map<string, { tag: string, body: Promise<Buffer> }>} */
  const compressed = new Map();

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:http").ServerResponse} response
   */
  async function respond(request, response) {
    if (!OWN_HOST.test(request.headers.host ?? "")) return response.writeHead(403).end("Use the address 127.0.0.1 or localhost");
    const path = posix.normalize(decodeURIComponent((request.url ?? "/").split("?")[0]));
    if (!path.startsWith(base) || !PLAIN_PATH.test(path)) return response.writeHead(404).end("Not found");
    const file = join(root, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
    const info = await stat(file);
    if (info.isDirectory()) return response.writeHead(301, { Location: `${path}/` }).end();

    const tag = `W/"${info.size}-${info.mtimeMs}"`;
    const headers = {
      "Cache-Control": "no-cache",
      "Content-Security-Policy": POLICY,
      "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
      "X-Content-Type-Options": "nosniff",
      ETag: tag,
      Vary: "Accept-Encoding",
    };
    if (request.headers["if-none-match"] === tag) return response.writeHead(304, headers).end();

    const packs = /\bbr\b/.test(String(request.headers["accept-encoding"]));
    if (packs && compressed.get(file)?.tag !== tag) {
      compressed.set(file, { tag, body: readFile(file).then((bytes) => brotli(bytes, quality)) });
    }
    const body = await (packs ? compressed.get(file)?.body : readFile(file));
    return response.writeHead(200, { ...headers, "Content-Length": body?.length, ...(packs && { "Content-Encoding": "br" }) }).end(body);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.writeHead(404).end("Not found"));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { server, url: `http://127.0.0.1:${address.port}${base}`, close };
}
