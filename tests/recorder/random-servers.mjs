// Servers whose names are likely to collide or to shade one another, and the texts that might name their tools.
/** @import { Chance } from "./chance.mjs" */
/** @import { Server, Tool } from "./types.js" */

const WORDS = ["a", "b", "db", "git", "hub", "get", "Run", "v2"];
const JOINTS = ["", "_", "__", "__", "___", "-", ".", " ", "é"];
/** @type {Server["source"][]} */
const SOURCES = ["user", "user", "project", "local", "cli", "sdk", "sdk", "plugin"];
export const BUILTINS = ["Bash", "Read", "Edit", "Write", "WebFetch"];

/** @param {Chance} chance */
function randomName(chance) {
  const word = chance.pick(WORDS);
  return chance.pick([word, word + chance.pick(JOINTS) + chance.pick(WORDS), word + chance.pick(JOINTS), `_${word}`]);
}

/**
 * @param {Chance} chance
 * @param {string} name
 */
function relative(chance, name) {
  return chance.pick([name, name + chance.pick(JOINTS) + chance.pick(WORDS), `${name}__${chance.pick(WORDS)}`, `${name}_`, name.replace(/[_. ]/, chance.pick(["_", ".", " "]))]);
}

/**
 * @param {Chance} chance
 * @param {string} name
 * @returns {string | Tool}
 */
function withHints(chance, name) {
  const annotations = chance.perhaps(0.2, () => ({ readOnlyHint: true }));
  const _meta = chance.perhaps(0.15, () => ({ "anthropic/requiresUserInteraction": true }));
  return annotations || _meta ? { name, annotations, _meta } : name;
}

/** @param {Chance} chance */
export function randomServers(chance) {
  /** @type {Server[]} */
  const servers = [];
  const shared = chance.several(2, 3, () => randomName(chance));
  for (const source of chance.several(3, 6, () => chance.pick(SOURCES))) {
    const usual = servers.length && chance.happens(0.6) ? relative(chance, chance.pick(servers).name) : randomName(chance);
    const name = chance.happens(0.06) ? chance.pick(["workspace", "ide", `claude.ai ${usual}`]) : usual;
    const toolName = () => chance.pick([chance.pick(shared), relative(chance, chance.pick(shared)), randomName(chance), source === "sdk" ? chance.pick(BUILTINS) : randomName(chance)]);
    const tools = [...new Set(chance.several(2, 4, toolName))].map((tool) => withHints(chance, tool));
    const plugin = source === "plugin" ? chance.pick(["kit", "my-kit"]) : undefined;
    // One file cannot hold a name twice.
    if (!servers.some((other) => other.name === name && other.source === source)) servers.push({ name, source, plugin, tools });
  }
  return servers;
}

/** @param {string} text */
const flatten = (text) => text.replace(/[^\w-]/g, "_");

/** @param {Server} server */
export const fullName = ({ name, plugin }) => (plugin ? `plugin:${plugin}:${name}` : name);

/**
 * What a user would take each tool's names to be. A wrong guess is one more near miss.
 * @param {Server[]} servers
 * @param {boolean | undefined} noPrefix
 */
export function guessNames(servers, noPrefix) {
  return servers.flatMap((server) => server.tools.map((entry) => {
    const tool = typeof entry === "string" ? entry : entry.name;
    const own = `mcp__${flatten(fullName(server))}`;
    const key = `${own}__${flatten(tool)}`;
    return { tool, own, key, shown: noPrefix && server.source === "sdk" ? tool : key, typed: `mcp__${server.name}` };
  }));
}
/** @typedef {ReturnType<typeof guessNames>[number]} Names */

/**
 * A text that a rule, a matcher or a subagent's list might hold for this tool.
 * @param {Chance} chance
 * @param {Names} names
 */
export function randomPattern(chance, { tool, own, key, shown, typed }) {
  const cut = chance.pick([...key].map((_, index) => index).slice(6));
  const likely = [key, shown, own, `${own}__*`];
  const odd = [`${key.slice(0, cut)}*`, key.slice(0, cut), `mcp__*${key.slice(cut)}`, `mcp__*__${flatten(tool)}`, `${own}*`, `${own}__`, `${key}(*)`, `${own}()`, tool, typed, chance.pick(BUILTINS)];
  return chance.pick(chance.happens(0.6) ? likely : odd);
}
