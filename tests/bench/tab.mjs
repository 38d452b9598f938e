// A tab to measure in, and a stopwatch that runs inside it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../packages/npm/lib/static-server.mjs";
import { DIST, launchChromium } from "../browser/support/browser.mjs";

function addStopwatch() {
  const painted = async () => {
    // After a long step Yew goes on from a timer, so a frame can pass before it has drawn.
    for (let turn = 0; turn < 2; turn += 1) await new Promise((done) => setTimeout(done));
    await new Promise((done) => requestAnimationFrame(() => scheduler.postTask(done, { priority: "user-blocking" })));
  };
  const isBusy = () => !document.getElementById("summary") || document.querySelector('[aria-busy="true"]');
  const idle = async () => {
    do await painted();
    while (isBusy());
  };
  const start = () => {
    const started = new Promise((done) => ["click", "keydown", "change", "hashchange"].forEach((type) => addEventListener(type, (event) => done(event.timeStamp), { capture: true, once: true })));
    const gaveUp = new Promise((_, fail) => setTimeout(fail, 60_000, new Error("The page did not settle within a minute")));
    window.stopwatch.result = Promise.race([started.then((time) => idle().then(() => performance.now() - time)), gaveUp]);
  };
  window.stopwatch = { painted, idle, start };
}

function keepWasmMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const result = await instantiate(...args);
    self.wasmMemory ??= result.instance.exports.memory;
    return result;
  };
}

async function watchMemory(page) {
  await page.addInitScript(keepWasmMemory);
  const body = `(${keepWasmMemory})();${readFileSync(join(DIST, readdirSync(DIST).find((name) => name.startsWith("code-")), "start-worker.js"))}`;
  await page.context().route("**/start-worker.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
}

/** Calls `measure` with a function that opens a new visitor's tab. `prepare` gets the tab before it loads. */
export async function withSite(measure, serving) {
  const [site, browser] = await Promise.all([serve(DIST, serving), launchChromium()]);
  const open = async (address, prepare = watchMemory) => {
    const page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(addStopwatch);
    await prepare(page);
    await page.goto(site.url + address, { waitUntil: "commit" });
    await page.locator("#summary").waitFor();
    await idle(page);
    return page;
  };
  try {
    return await measure(open);
  } finally {
    await browser.close();
    site.close();
  }
}

export const idle = (page) => page.evaluate(() => window.stopwatch.idle());

/** Milliseconds from the first event that `act` causes until the page has painted with nothing left to work out. */
export async function timed(page, act) {
  await page.evaluate(() => window.stopwatch.start());
  await act();
  return page.evaluate(() => window.stopwatch.result);
}

/** The page's and its worker's wasm memory together, in MB. It never shrinks, so this is the peak. */
export async function wasmMemory(page) {
  const sizes = await Promise.all([page, ...page.workers()].map((scope) => scope.evaluate(() => self.wasmMemory.buffer.byteLength)));
  return sizes.reduce((sum, bytes) => sum + bytes) / 1e6;
}
