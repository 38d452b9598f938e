// Usage: node generate.mjs SEED COUNT > CASES.jsonl
// Prints random cases that mix every feature that can be recorded.
/** @import { Names } from "./random-servers.mjs" */
/** @import { Hook, Layer, List, Mode, Scenario } from "./types.js" */
import { Chance } from "./chance.mjs";
import { BUILTINS, fullName, guessNames, randomPattern, randomServers } from "./random-servers.mjs";

/** @type {Layer[]} */
const LAYERS = ["user", "project", "local", "managed", "cli"];
/** @type {Mode[]} */
const MODES = ["acceptEdits", "plan", "plan", "dontAsk", "dontAsk", "bypassPermissions"];
const PARAMETERS = ["k:v", "k:V", "K:v", "k:v*", "k:*", "k:1", "k:true", "k:w v", " k : v "];
const VALUES = ["v", "V", "vw", "w", " v ", 1, true, null, ["w", "v"], [], { j: "v" }];

/**
 * @param {Chance} chance
 * @param {Names[]} names
 * @param {string[]} aliases
 * @param {string[]} withParameter The names that parameter rules may use.
 */
function randomRules(chance, names, aliases, withParameter) {
  const pattern = () => randomPattern(chance, chance.pick(names));
  /** @type {NonNullable<Scenario["rules"]>} */
  const rules = {};
  const texts = [
    ...chance.several(4, 10, pattern),
    ...aliases.flatMap((alias) => chance.several(0, 2, () => chance.pick([alias, alias, `${alias.slice(0, -1)}*`, `${alias}(*)`]))),
    ...withParameter.map((name) => `${name}(${chance.pick(PARAMETERS)})`),
  ];
  for (const text of texts) {
    const layer = chance.pick(LAYERS);
    /** @type {List} */
    const list = chance.pick(["allow", "allow", layer === "cli" ? "deny" : "ask", "deny"]);
    const entry = layer === "cli" && chance.happens(0.2) ? text + chance.pick([",", " ", ", "]) + pattern() : text;
    ((rules[layer] ??= {})[list] ??= []).push(entry);
  }
  return rules;
}

/**
 * @param {Chance} chance
 * @param {Names[]} names
 * @returns {Hook}
 */
function randomHook(chance, names) {
  const aim = chance.pick(names);
  const pattern = randomPattern(chance, aim);
  return {
    layer: chance.pick(["user", "project", "local", "plugin"]),
    matcher: chance.pick([pattern, pattern, `${aim.own}__.*`, `${pattern}|${chance.pick(BUILTINS)}`, `${aim.shown}, ${pattern}`, `^(?!${aim.own}).*${aim.tool}$`, "mcp__.*", "*"]),
    if: chance.perhaps(0.2, () => randomPattern(chance, aim)),
    decision: chance.pick(["allow", "allow", "ask", "deny", "none"]),
  };
}

/**
 * @param {Chance} chance
 * @returns {Scenario}
 */
function randomScenario(chance) {
  const servers = randomServers(chance);
  const noPrefix = chance.perhaps(0.35, () => true);
  const names = guessNames(servers, noPrefix);
  const runAs = chance.perhaps(0.3, () => "probe");
  const entries = () => chance.several(1, 4, () => randomPattern(chance, chance.pick(names)));
  const toolAliases = chance.perhaps(0.35, () => Object.fromEntries(chance.several(1, 2, () => [chance.pick(BUILTINS), chance.pick(names)[chance.pick(/** @type {const} */ (["key", "shown"]))]])));
  const aliases = Object.keys(toolAliases ?? {});
  const aims = chance.perhaps(0.3, () => chance.several(2, 4, () => chance.pick(names))) ?? [];
  const withInput = aims.length ? [...aims.map(({ shown }) => shown), ...aliases] : [];
  const calls = [
    ...[...new Set([...names.map(({ shown }) => shown), ...aliases])].map((name) => ({ name })),
    ...withInput.flatMap((name) => chance.several(2, 3, () => ({ name, input: { k: chance.pick(VALUES) } }))),
  ];
  return {
    servers,
    rules: randomRules(chance, names, aliases, aims.length ? [...aims.map(({ key }) => key), ...aliases] : []),
    // In auto mode the classifier, which is out of reach here, would have to approve the subagent's start.
    mode: chance.perhaps(0.55, () => chance.pick(runAs ? MODES : [...MODES, "auto"])),
    trusted: chance.perhaps(0.2, () => false),
    managedRulesOnly: chance.perhaps(0.1, () => true),
    disabledProjectServers: chance.perhaps(0.2, () => [chance.pick(servers).name]),
    deniedServers: chance.perhaps(0.15, () => [fullName(chance.pick(servers))]),
    builtinTools: chance.perhaps(0.2, () => ["Agent", ...BUILTINS.filter(() => chance.happens(0.4))]),
    noPrefix,
    toolAliases,
    hooks: chance.perhaps(0.45, () => chance.several(1, 4, () => randomHook(chance, names))),
    subagents: runAs ? [{ name: runAs, tools: chance.perhaps(0.6, entries), disallowedTools: chance.perhaps(0.6, entries) }] : undefined,
    runAs,
    calls: toolAliases || aims.length ? calls : undefined,
  };
}

const [seed, count] = process.argv.slice(2);
for (let index = 0; index < Number(count); index++) {
  const id = `fresh/${seed}-${index}`;
  console.log(JSON.stringify({ id, scenario: randomScenario(new Chance(id)) }));
}
