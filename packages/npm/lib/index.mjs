import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const WASM = "../wasm/rulescope.cjs";

/** @param {unknown} scenario */
export function evaluate(scenario) {
  const text = typeof scenario === "string" ? scenario : (JSON.stringify(scenario) ?? "null");
  try {
    return JSON.parse(require(WASM).evaluate(text));
  } catch (error) {
    // A refusal is a plain Error. After anything else, the instance's memory cannot be trusted.
    if (/** @type {Error} */ (error).name !== "Error") delete require.cache[require.resolve(WASM)];
    throw error;
  }
}
