// Someone else's site, on a second origin.
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { newTab, site } from "./site.mjs";

const pages = [];
const server = createServer((request, response) => {
  response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(pages[request.url.slice(1)]);
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

export const SCRIPT = `<script src="${site.url}embed.js"></script>`;

/** Opens a page with this body. `prepare` gets the tab first. */
export async function visitHost(body, { prepare, ...options } = {}) {
  const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Host</title><body>${body}`;
  const url = `http://localhost:${server.address().port}/${pages.push(html) - 1}`;
  const page = await newTab({ hosts: [url], ...options });
  await prepare?.(page);
  await page.goto(url);
  return page;
}
