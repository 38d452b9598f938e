// Usage: node generate-odd-calls.mjs SEED COUNT > CASES.jsonl
// Prints cases of the programs that may run with no rule, with arguments that no manual shows.
/** @import { Scenario } from "./types.js" */
import { readFileSync } from "node:fs";
import { Chance } from "./chance.mjs";

/** @param {string} name */
function table(name) {
  const lines = readFileSync(new URL(`../../crates/core/data/${name}.txt`, import.meta.url), "utf8").split("\n");
  return lines.filter((line) => /^\w/.test(line)).map((line) => line.split("|").map((column) => column.trim()));
}

const READ_ONLY = table("read-only");
const ROWS = [...READ_ONLY, ...table("files")];
/** A program with a grammar of its own is drawn more often. */
const COMMANDS = [...READ_ONLY.map(([command]) => command), ..."cd find find history ifconfig jq jq printf printf sed sed test test uniq uniq".split(" ")];
const FLAGS = "- -- --- -5 -x -n -v -e -f -a -r -l -rn -n5 -n=5 --zz --zz=1 --zz= --help --version -h --arg -name -o -=".split(" ");
const OPERANDS = `a a b.txt src/a 3 10 . .. ../a /srv/a .env '' 'a b' a=b +x +%F @a a:b HEAD~1 show list 1p s/a/b/ %s %d .a a,b é 'a*' *.ts 'a\\b' 'a;b' '(' =
  main..b :80 https://a.example/b me@a.example:b 'a|b' '!' '^a' '[a]' '#a' 'a>b' 1.5 0x1 A_B origin/main env %G`.match(/'[^']*'|\S+/g) ?? [];
const PROGRAMS = [...new Set(COMMANDS.map((command) => command.split(" ")[0]))];
/** @type {Partial<Scenario>[]} */
const SETTINGS = [
  {},
  {},
  { mode: "acceptEdits" },
  { rules: { user: { deny: ["Read(.env)"] } } },
  { rules: { user: { allow: PROGRAMS.map((program) => `Bash(${program} *)`) } } },
];

/** @param {Chance} chance */
function oddCommand(chance) {
  const command = chance.pick(COMMANDS);
  const listed = ROWS.filter(([name]) => name === command).flat().flatMap((column) => column.match(/(?<!\S)-[^\s=]+/g) ?? []);
  const flag = () => chance.pick(listed.length && chance.happens(0.75) ? listed : FLAGS);
  const argument = () => {
    if (chance.happens(0.4)) return chance.pick(OPERANDS);
    if (chance.happens(0.05)) return `'${flag()}'`;
    if (chance.happens(0.8)) return flag();
    return flag() + chance.pick([`=${chance.pick(OPERANDS)}`, chance.pick(OPERANDS), flag().replace(/^-/, "")]);
  };
  return [command, ...chance.several(1, 4, argument)].join(" ");
}

const [seed, count] = process.argv.slice(2);
for (let index = 0; index < Number(count); index++) {
  const id = `odd-calls/${seed}-${index}`;
  const chance = new Chance(id);
  const calls = chance.several(250, 250, () => ({ name: "Bash", input: { command: oddCommand(chance) } }));
  console.log(JSON.stringify({ id, scenario: { servers: [], ...SETTINGS[index % SETTINGS.length], calls } }));
}
