// Usage: node cases.mjs select PATTERN > CASES.jsonl
//        node cases.mjs compare-files < RECORDED.jsonl
//        node cases.mjs without-reasons < RECORDED.jsonl
// Works on the recordings that the project keeps.
/** @import { Case, InertObservation, Observation } from "./types.js" */
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { parseCases } from "./parse-cases.mjs";

const FOLDER = new URL("../recordings/", import.meta.url);
const kept = readdirSync(FOLDER, { encoding: "utf8", recursive: true }).filter((name) => name.endsWith(".jsonl")).flatMap((name) => parseCases(readFileSync(new URL(name, FOLDER), "utf8")));

/** @param {Observation | InertObservation} observation */
function outcomes(observation) {
  if (!("offered" in observation)) return observation.calls.map(({ verdict, hooks }) => [verdict, hooks]);
  const { offered, builtins, loaded, calls } = observation;
  return [offered, builtins, loaded, calls.map(({ name, verdict, hooks }) => [name, verdict, hooks])];
}

/**
 * A case with raw files is held against the nearest earlier run of it, not against the model.
 * @param {Case} recorded
 */
function fileChanges({ id, scenario, observed = {} }) {
  const earlier = kept.find((other) => other.id === id)?.observed;
  if (!scenario.files || !earlier) return [];
  const { compare } = new Intl.Collator("en", { numeric: true });
  return Object.entries(observed).flatMap(([version, now]) => {
    const before = Object.keys(earlier).sort(compare).findLast((other) => compare(other, version) <= 0);
    return before && !isDeepStrictEqual(outcomes(earlier[before]), outcomes(now)) ? [`"${id}" on ${version}: differs from ${before}`] : [];
  });
}

const [command, pattern] = process.argv.slice(2);
if (command === "select") {
  for (const selected of kept.filter(({ id }) => new RegExp(pattern).test(id))) console.log(JSON.stringify({ ...selected, observed: undefined }));
} else if (command === "without-reasons") {
  // They are Claude Code's own words.
  for (const recorded of parseCases(await text(process.stdin))) {
    console.log(JSON.stringify(recorded, function (key, value) { return key === "reason" && "verdict" in this ? undefined : value; }));
  }
} else {
  const changes = parseCases(await text(process.stdin)).flatMap(fileChanges);
  for (const change of changes) console.log(change);
  process.exitCode = changes.length ? 1 : 0;
}
