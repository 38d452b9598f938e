// Usage: node serve-site.mjs FOLDER [PORT]
import { serve } from "../../packages/npm/lib/static-server.mjs";

const [folder, chosenPort] = process.argv.slice(2);
try {
  const { url } = await serve(folder, { port: Number(chosenPort || 8080) }).catch((error) => {
    if (chosenPort || error.code !== "EADDRINUSE") throw error;
    return serve(folder);
  });
  console.log(`Rulescope is at ${url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`error: cannot serve on port ${chosenPort}: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
