// Usage: node move-inline-scripts.mjs BOOK
// Moves the scripts that mdBook writes inline into files, so that the manual works where a policy forbids them.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const book = process.argv[2];
mkdirSync(join(book, "scripts"), { recursive: true });
for (const name of readdirSync(book, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html"))) {
  const page = join(book, name);
  const html = readFileSync(page, "utf8").replaceAll(/<script>(.*?)<\/script>/gs, (_, code) => {
    const file = join(book, "scripts", `${createHash("sha256").update(code).digest("hex").slice(0, 8)}.js`);
    writeFileSync(file, code);
    return `<script src="${relative(dirname(page), file)}"></script>`;
  });
  writeFileSync(page, html);
}
