import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { POLICY, serve } from "../../packages/npm/lib/static-server.mjs";
import { DIST, ROOT } from "./support/browser.mjs";

const site = await serve(DIST, { base: "/base/" });
after(site.close);

test("the local server listens on loopback alone", () => {
  assert.equal(site.server.address().address, "127.0.0.1");
});

test("the local server compresses, and answers a validator with 304", async () => {
  const first = await fetch(`${site.url}embed.js`, { headers: { "Accept-Encoding": "br" } });
  assert.equal(first.headers.get("Content-Encoding"), "br");
  assert.equal(await first.text(), readFileSync(join(DIST, "embed.js"), "utf8"));
  const second = await fetch(`${site.url}embed.js`, { headers: { "If-None-Match": first.headers.get("ETag") } });
  assert.equal(second.status, 304);
});

test("the local server serves nothing outside its folder", async () => {
  const inner = await serve(join(DIST, "locales"));
  after(inner.close);
  assert.equal((await fetch(`${inner.url}en.txt`)).status, 200);
  for (const path of ["..%2fembed.js", "%2e%2e%2fembed.js", "%", "%00"]) assert.equal((await fetch(inner.url + path)).status, 404, path);
});

test("the manual states the policy that the tests run under", () => {
  assert.ok(readFileSync(join(ROOT, "docs/embedding.md"), "utf8").includes(POLICY));
});
