// Usage: node generate-calls.mjs SEED COUNT > CASES.jsonl
// Prints random cases of built-in tools' calls, with rules that are drawn from the calls.
/** @import { Call, Layer, List, Mode, Scenario } from "./types.js" */
import { Chance } from "./chance.mjs";
import { PATHS, randomLine, randomProgram, randomRule } from "./random-commands.mjs";

/** @type {Layer[]} */
const LAYERS = ["user", "user", "project", "project", "project", "local", "local", "cli", "managed"];
/** @type {Mode[]} */
const MODES = ["default", "default", "default", "acceptEdits", "acceptEdits", "plan", "dontAsk", "bypassPermissions", "auto"];
const PATTERNS = `.env ./.env .env* *.pem **/*.ts src src/** ./src/** /src/** src/*.ts secrets/** secrets/ docs/**/*.md build/** ** ~/notes.md ~/.ssh/**
  ~/** //srv/** //srv/data/** //tmp/** //**/.env ../other/** !src/a.ts package.json`.split(/\s+/);
const HOSTS = ["a.example", "www.a.example", "docs.b.example", "b.example", "A.Example", "a.example.c.example"];
const DOMAINS = [...HOSTS, "*.a.example", "*.example", "*"];

/** @param {Chance} chance */
function randomFileCall(chance) {
  const path = chance.pick(PATHS).replace(/^~/, "/home/me").replace(/^(?!\/)/, "/home/me/project/");
  return chance.pick([
    { name: "Read", input: { file_path: path } },
    { name: "Read", input: { file_path: path } },
    { name: "Write", input: { file_path: path, content: "x" } },
    { name: "Edit", input: { file_path: path, old_string: "", new_string: "x" } },
  ]);
}

/** @param {Chance} chance */
function randomFetch(chance) {
  const url = `https://${chance.pick(HOSTS)}${chance.pick(["", "/", "/docs?q=1", ":8443/a"])}`;
  return { name: "WebFetch", input: { url, prompt: "x" } };
}

/**
 * @param {Chance} chance
 * @returns {Scenario}
 */
function randomScenario(chance) {
  const programs = chance.several(5, 9, () => randomProgram(chance));
  const texts = [
    ...chance.several(4, 12, () => `Bash(${randomRule(chance, chance.pick(programs))})`),
    ...chance.several(0, 4, () => `${chance.pick(["Read", "Edit"])}(${chance.pick(PATTERNS)})`),
    ...chance.several(0, 2, () => `WebFetch(domain:${chance.pick(DOMAINS)})`),
    ...(chance.happens(0.15) ? [chance.pick(["Bash", "Read", "Edit", "Write", "WebFetch"])] : []),
  ];
  /** @type {NonNullable<Scenario["rules"]>} */
  const rules = {};
  for (const text of texts) {
    const layer = chance.pick(LAYERS);
    // The SDK has no option for ask rules, and passes on no managed allow rule.
    /** @type {List[]} */
    const lists = layer === "cli" ? ["allow", "deny"] : layer === "managed" ? ["ask", "deny"] : ["allow", "allow", "allow", "allow", "ask", "deny"];
    ((rules[layer] ??= {})[chance.pick(lists)] ??= []).push(text);
  }
  /** @type {Call[]} */
  const commands = chance.several(40, 40, () => ({ name: "Bash", input: { command: randomLine(chance, programs) } }));
  return {
    servers: [],
    rules,
    mode: chance.pick(MODES),
    additionalDirectories: chance.perhaps(0.2, () => [chance.pick(["/srv/data", "../other"])]),
    // An allowed write really happens, so the commands come first and meet an empty project.
    calls: [...commands, ...chance.several(3, 3, () => randomFetch(chance)), ...chance.several(7, 7, () => randomFileCall(chance))],
  };
}

const [seed, count] = process.argv.slice(2);
for (let index = 0; index < Number(count); index++) {
  const id = `fresh-calls/${seed}-${index}`;
  console.log(JSON.stringify({ id, scenario: randomScenario(new Chance(id)) }));
}
