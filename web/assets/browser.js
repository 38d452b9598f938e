// The browser's services, as web/src/browser.rs declares them.
import { setWords } from "./app.js";
import { listFiles } from "./files.js";

/**
 * @param {string} language
 * @param {string} folder `first-words` has just what the page needs without the workbench.
 */
export async function fetchWords(language, folder = "locales") {
  const response = await fetch(`${folder}/${language}.txt`);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

let addressTimer = 0;

/**
 * Browsers ignore or refuse history changes that come too fast, so the last one is tried again.
 * @param {string} fragment
 * @param {boolean} isNewEntry
 */
export function writeFragment(fragment, isNewEntry) {
  clearTimeout(addressTimer);
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fragment}`);
  } catch {
    // Found out below.
  }
  if (location.hash !== `#${fragment}`) addressTimer = window.setTimeout(writeFragment, 1000, fragment, isNewEntry);
}

/** @param {string} text */
export async function deflate(text) {
  const stream = new Response(text).body?.pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} data
 * @param {number} limit
 */
export async function inflate(data, limit) {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  // A browser inflates each piece whole, so small pieces keep a bomb from filling the memory.
  const pieces = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 4096) controller.enqueue(bytes.subarray(at, at + 4096));
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let text = "", size = 0; ; ) {
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) return text;
    if ((size += value.length) > limit) return reader.cancel();
  }
}

/** @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name) ?? undefined;

/**
 * @param {string} name
 * @param {string} value
 */
export function setQueryValue(name, value) {
  const url = new URL(location.href);
  url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

/** The address of this site, without a file name, a query or a fragment. */
export const siteAddress = () => new URL(".", location.href).href;

export function toggleTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  setQueryValue("theme", (root.dataset.theme = isDark ? "light" : "dark"));
}

/**
 * @param {string} name
 * @param {string | Uint8Array<ArrayBuffer>} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const copy = async (text) => navigator.clipboard.writeText(text);

/**
 * Focuses an element, or else the first control in it. In a text area, selects one line.
 * @param {string} id
 * @param {number | undefined} line
 */
export function reveal(id, line) {
  const element = document.getElementById(id);
  const control = element?.matches("input, textarea, select, button, [tabindex]") ? element : element?.querySelector("input, textarea, select, button");
  if (!(control instanceof HTMLElement)) return;
  control.focus();
  if (line === undefined || !(control instanceof HTMLTextAreaElement)) return;
  const lines = control.value.split("\n");
  const start = lines.slice(0, line).reduce((length, text) => length + text.length + 1, 0);
  control.setSelectionRange(start, start + (lines[line]?.length ?? 0));
  control.scrollTop = (line - 2) * parseFloat(getComputedStyle(control).lineHeight);
}

/** @param {HTMLTextAreaElement} field */
export const caretLine = (field) => field.value.slice(0, field.selectionStart).split("\n").length - 1;

/** @type {IntersectionObserver | undefined} */
let chunkWatcher;
/** @type {Set<Element>} */
const watchedChunks = new Set();

/**
 * Reports each chunk of rows that comes into sight, and each that leaves, with its height.
 * @param {(id: string, isNear: boolean, height: number) => void} report
 */
export function watchChunks(report) {
  const watcher = (chunkWatcher ??= new IntersectionObserver((entries) => {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      const isNear = isIntersecting || target.contains(document.activeElement);
      if (target.isConnected) report(target.getAttribute("data-chunk") ?? "", isNear, boundingClientRect.height);
    }
  }));
  for (const chunk of watchedChunks) if (!chunk.isConnected && watchedChunks.delete(chunk)) watcher.unobserve(chunk);
  for (const chunk of document.querySelectorAll("[data-chunk]")) if (!watchedChunks.has(chunk) && watchedChunks.add(chunk)) watcher.observe(chunk);
}

/** Only the height goes out to the host page, and only the theme comes in. */
export function joinHost() {
  const tell = () => parent.postMessage({ rulescope: "height", height: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
  new ResizeObserver(tell).observe(document.body);
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.rulescope === "theme" && ["light", "dark"].includes(data.theme)) document.documentElement.dataset.theme = data.theme;
  });
}

/** @typedef {{ resolve: (answer: unknown) => void, reject: (error: Error) => void }} Waiter */
/** @type {{ worker: Worker, waiting: Waiter[], project: string, words: Promise<void> } | undefined} */
let workbench;

/** Starts the worker that imports, exports, compares and fixes. */
export function openWorkbench() {
  if (workbench) return workbench;
  const language = document.documentElement.lang;
  const words = fetchWords(language).then((text) => {
    if (document.documentElement.lang === language) setWords(language, text);
  });
  const opened = { words, worker: new Worker("worker.js", { type: "module" }), waiting: /** @type {Waiter[]} */ ([]), project: "" };
  const close = () => {
    opened.worker.terminate();
    if (workbench === opened) workbench = undefined;
    for (const { reject } of opened.waiting.splice(0)) reject(new Error("The worker stopped."));
  };
  opened.worker.onerror = close;
  opened.worker.onmessage = ({ data }) => (data ? opened.waiting.shift()?.resolve(data) : close());
  words.catch(close);
  return (workbench = opened);
}

/**
 * The project is large and seldom changes, so the worker keeps the last one.
 * @param {string} job
 * @param {string} scenario
 * @param {string} project
 * @param {unknown} files
 */
export function work(job, scenario, project, files) {
  const opened = openWorkbench();
  opened.worker.postMessage({ job, scenario, files, project: project === opened.project ? undefined : project });
  opened.project = project;
  return new Promise((resolve, reject) => opened.waiting.push({ resolve, reject })).then((reply) => opened.words.then(() => reply));
}

/**
 * The files of a drop or of a file input. They can be taken only during the event.
 * @param {Event} event
 */
export async function pickedFiles(event) {
  const input = event.target instanceof HTMLInputElement && event.type === "change" ? event.target : undefined;
  const items = Array.from(/** @type {DragEvent} */ (event).dataTransfer?.items ?? []);
  const picked = input ? Array.from(input.files ?? []) : items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? item.webkitGetAsEntry() : item.getAsFile()));
  if (input) input.value = "";
  return listFiles(picked);
}

/** @param {string} json */
export const indented = (json) => JSON.stringify(JSON.parse(json), null, 2);
