// Starts the page in the reader's language and theme, and speaks for it when it cannot run.
import init, { evaluate, rescue, start } from "./app.js";

const query = new URLSearchParams(location.search);
const root = document.documentElement;
let words = "";

/** @param {string} tag */
function languageFor(tag) {
  if (/^zh-(hant|tw|hk|mo)\b/i.test(tag)) return "zh-Hant";
  if (/^zh\b/i.test(tag)) return "zh-Hans";
  return tag.toLowerCase().match(/^(en|ja)\b/)?.[0];
}

/** @param {string} id */
const word = (id) => words.split("\n").find((line) => line.startsWith(`${id} = `))?.slice(id.length + 3);

/**
 * @param {string} tag
 * @param {object} properties
 */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {unknown} error */
function reportCrash(error) {
  if (!(error instanceof WebAssembly.RuntimeError) || document.getElementById("crash")) return;
  let input;
  try {
    input = rescue();
  } catch {
    input = Array.from(document.querySelectorAll("textarea"), (field) => field.value).join("\n\n");
  }
  const file = element("a", { href: URL.createObjectURL(new Blob([input])), download: "scenario.json" });
  const panel = element("main", { id: "crash", className: "splash" });
  panel.append(
    element("h1", { textContent: "Rulescope" }),
    element("p", { textContent: word("boot.crashed"), role: "alert" }),
    element("textarea", { value: input, readOnly: true, rows: 12, ariaLabel: word("boot.input") }),
    element("button", { textContent: word("boot.save"), className: "button primary", onclick: () => file.click() }),
  );
  document.getElementById("app")?.replaceWith(panel);
}

async function boot() {
  const theme = query.get("theme");
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  root.classList.toggle("embedded", query.get("embed") === "1");
  const language = [query.get("lang") ?? "", ...navigator.languages].map(languageFor).find(Boolean) ?? "en";
  if (query.has("lang")) root.dataset.lang = language;
  const wordsLoaded = fetch(`locales/${language}.txt`).then(async (response) => {
    if (!response.ok) throw new Error(response.statusText);
    words = await response.text();
    root.lang = language;
  });
  const wasmLoaded = init();
  await Promise.allSettled([wordsLoaded, wasmLoaded]);
  await Promise.all([wordsLoaded, wasmLoaded]);
  await start(language, words);
}

addEventListener("error", (event) => reportCrash(event.error));
addEventListener("unhandledrejection", (event) => reportCrash(event.reason));

const booted = boot();
booted.catch((error) => {
  const status = document.querySelector("#splash p");
  const failed = word("boot.failed") ?? "Rulescope could not load. Check the connection, then reload the page.";
  status?.replaceWith(element("p", { role: "alert", textContent: failed }));
  reportCrash(error);
});

Object.assign(window, {
  rulescope: {
    /** @param {unknown} scenario A scenario, as an object or as JSON text. */
    async evaluate(scenario) {
      await booted;
      return JSON.parse(evaluate(typeof scenario === "string" ? scenario : (JSON.stringify(scenario) ?? "null")));
    },
  },
});
