// The command line, timed as a whole process.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { ROOT } from "../browser/support/browser.mjs";
import { cliPath } from "../browser/support/cli.mjs";
import { SCALES, SHAPES, largeProject, loosened, projectFiles, repeat, scenario, writeFiles } from "./inputs.mjs";
import { atMost, figure, growth, median, table } from "./measure.mjs";

const CLI = cliPath("release");

function run(program, args, { refusal = false } = {}) {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { stdio: ["ignore", "ignore", "pipe"], encoding: "utf8", maxBuffer: Infinity });
  const time = performance.now() - start;
  // 1 means findings, and 2 refused input.
  if (!(refusal ? [2] : [0, 1]).includes(status)) throw error ?? new Error(`${[program, ...args].join(" ")} gave ${status}: ${stderr}`);
  return { time, stderr };
}

/** Milliseconds for each run. Node's own way to start a process would add more than a small check takes. */
export function timeRuns(scratch, command, runs) {
  const file = join(scratch, "times.json");
  const line = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  run("hyperfine", ["--shell=none", "--ignore-failure", "--runs", String(runs), "--export-json", file, line]);
  return JSON.parse(readFileSync(file, "utf8")).results[0].times.map((seconds) => seconds * 1000);
}

/** A first run checks that the command works, and warms the caches. */
export function timeCli(scratch, args) {
  const { time } = run(CLI, args);
  return time > 1000 ? time : median(timeRuns(scratch, [CLI, ...args], time > 100 ? 3 : 9));
}

/** One run with its peak memory in MB, under a cap of 1 GB. */
export function runCapped(scratch, args, options) {
  const file = join(scratch, "peak");
  const result = run("/usr/bin/time", ["--quiet", "-f", "%M", "-o", file, "prlimit", `--as=${2 ** 30}`, CLI, ...args], options);
  return { ...result, peak: (Number(readFileSync(file, "utf8")) * 1024) / 1e6 };
}

export function agnix({ scratch, folders }) {
  const projects = folders.map((folder) => [basename(resolve(folder)), folder]);
  projects.push(["generated: 100 servers, 5,000 rules", writeFiles(join(scratch, "large"), largeProject())]);
  const rows = projects.map(([name, folder], index) => {
    const commands = [[CLI, "check", folder], [process.env.AGNIX, folder]];
    for (const [program, ...args] of commands) run(program, args);
    // In turns, so that both meet the same load.
    const turns = repeat(3, () => commands.map((command) => timeRuns(scratch, command, 7)));
    const [ours, theirs] = [0, 1].map((side) => median(turns.flatMap((turn) => turn[side])));
    const target = index < folders.length ? 2 : 1;
    return [name, figure(ours), figure(theirs), `×${(theirs / ours).toFixed(2)}${theirs / ours < target ? " ✘" : ""}`];
  });
  const rival = spawnSync(process.env.AGNIX, ["--version"], { encoding: "utf8" }).stdout.trim();
  return table(["Project", "`rulescope check`, ms", `${rival}, ms`, "Faster by"], rows);
}

export function commands() {
  const example = ["run", "--quiet", "--locked", "--release", "--package", "rulescope-core", "--example", "commands"];
  const rate = Number(execFileSync("cargo", example, { cwd: ROOT, encoding: "utf8" }));
  return table(["Rules", "Commands a second"], [["600", `${figure(rate)}${rate < 100_000 ? " ✘" : ""}`]]);
}

const COMMANDS = {
  check: ({ file }) => ["check", file],
  "check, as JSON": ({ file }) => ["check", file, "--format", "json"],
  "check, as Markdown": ({ file }) => ["check", file, "--format", "markdown"],
  "check a folder, as SARIF": ({ folder }) => ["check", folder, "--format", "sarif"],
  explain: ({ file, name }) => ["explain", name, file],
  "explain a command": ({ file }) => ["explain", "cd web && npm test 2>&1 | tail", file],
  "fix --unsafe": ({ file }) => ["fix", file, "--unsafe"],
  diff: ({ file, after }) => ["diff", file, after],
  link: ({ file }) => ["link", file],
  names: ({ file }) => ["names", file, "--host", "codex"],
};

export function cli({ scratch }) {
  const inputs = SHAPES.map((shape) =>
    SCALES.map((scale) => {
      const [source, root] = [scenario(shape, scale), join(scratch, `${shape}-${scale}`)];
      writeFiles(root, { "before.json": JSON.stringify(source), "after.json": JSON.stringify(loosened(source)) });
      const folder = writeFiles(join(root, "project"), projectFiles(source));
      return { file: join(root, "before.json"), after: join(root, "after.json"), folder, name: source.calls[0].name };
    }),
  );
  const [times, peaks] = [[], []];
  for (const [label, command] of Object.entries(COMMANDS)) {
    const cells = [];
    for (const [usual, large] of inputs) cells.push(growth(timeCli(scratch, command(usual)), timeCli(scratch, command(large))));
    times.push([label, ...cells]);
    const peak = (input) => runCapped(scratch, command(input)).peak;
    peaks.push([label, ...inputs.map(([usual, large]) => `${figure(peak(usual))} → ${atMost(peak(large), 64)}`)]);
  }
  return `${table(["Time, ms", ...SHAPES], times)}\n\n${table(["Peak memory, MB", ...SHAPES], peaks)}`;
}
