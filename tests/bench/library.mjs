// The npm package, installed from its tarball.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cliPath } from "../browser/support/cli.mjs";
import { Chance } from "../recorder/chance.mjs";
import { everydayCall, FILES } from "../recorder/everyday-calls.mjs";
import { timeCli, timeRuns } from "./cli.mjs";
import { SCALES, SHAPES, repeat, scenario, writeFiles } from "./inputs.mjs";
import { atMost, figure, growth, median, medianOf, table } from "./measure.mjs";

const PACKAGES = join(dirname(cliPath("release")), "../package");

function withCalls(scale) {
  const chance = new Chance("library");
  const calls = repeat(1000 * scale, (index) => everydayCall(chance, index)).map(({ name, input }) => ({ name, input }));
  return { servers: [], rules: { project: JSON.parse(FILES["settings.json"]).permissions }, calls };
}

/** The wasm memory after one call in a new process, in MB. */
const MEMORY = `
  let memory;
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) { memory = super(...args).exports.memory; }
  };
  require("rulescope").evaluate(require("fs").readFileSync(0, "utf8"));
  memory.buffer.byteLength / 1e6`;

export async function library({ scratch }) {
  const app = writeFiles(join(scratch, "app"), {
    "package.json": "{}",
    "empty.mjs": "",
    "first.mjs": 'import { evaluate } from "rulescope"; evaluate({ servers: [{ name: "a", tools: ["b"] }] });',
    "scenario.json": JSON.stringify(scenario("exact", 1)),
  });
  const tarball = readdirSync(PACKAGES).find((name) => name.endsWith(".tgz"));
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", join(PACKAGES, tarball)], { cwd: app });
  const { evaluate } = createRequire(join(app, "package.json"))("rulescope");

  const time = (input) =>
    medianOf(() => {
      const start = performance.now();
      evaluate(input);
      return performance.now() - start;
    }, 15);
  const memory = (input) => Number(execFileSync(process.execPath, ["--print", MEMORY], { cwd: app, input: JSON.stringify(input) }));
  // Node optimises wasm only once it has run for a while.
  for (const shape of SHAPES) await time(scenario(shape, 1));
  const rows = [];
  for (const [name, make] of [...SHAPES.map((shape) => [shape, (scale) => scenario(shape, scale)]), ["1,000 calls", withCalls]]) {
    const [usual, large] = SCALES.map(make);
    rows.push([name, growth(await time(usual), await time(large)), `${figure(memory(usual))} → ${atMost(memory(large), 100)}`]);
  }

  const node = (file, ...args) => figure(median(timeRuns(scratch, [process.execPath, join(app, file), ...args], 9)));
  const check = ["check", join(app, "scenario.json")];
  const starts = [
    ["Node alone", node("empty.mjs")],
    ["Import, and a first `evaluate`", node("first.mjs")],
    ["`check`, through the launcher", node("node_modules/.bin/rulescope", ...check)],
    ["`check`, native", figure(timeCli(scratch, check))],
  ];
  return `${table(["Scenario", "`evaluate`, ms", "Wasm memory, MB"], rows)}\n\n${table(["Whole process", "ms"], starts)}`;
}
