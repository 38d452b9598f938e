// Replaying long histories, against `jq` listing their calls.
import { closeSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Chance } from "../recorder/chance.mjs";
import { everydayCall, FILES } from "../recorder/everyday-calls.mjs";
import { runCapped, timeCli, timeRuns } from "./cli.mjs";
import { repeat, writeFiles } from "./inputs.mjs";
import { figure, median, table } from "./measure.mjs";

const LIST_CALLS = 'select(.type == "assistant") | .message.content[] | select(.type == "tool_use") | {name, input}';
const RESULT = 'src/app.ts:12: export function "start"() {\n'.repeat(7);

/** About 1,400 bytes a call, with its result. The calls repeat after `distinct`. */
function writeTranscript(path, calls, distinct) {
  const chance = new Chance("bench");
  const usual = repeat(Math.min(distinct, 5000), (index) => everydayCall(chance, index));
  const file = openSync(path, "w");
  for (let index = 0; index < calls; index++) {
    const { name, input } = usual[index % usual.length], variant = index % distinct;
    const varied = name === "Bash" ? { command: `${input.command} && echo done${variant}` }
      : input.file_path ? { file_path: input.file_path.replace(/\/(?=[^/]*$)/, `/v${variant}/`) }
      : input.url ? { url: `${input.url}/${variant}` } : { id: `${input.id}${variant}` };
    const id = `toolu_${String(index).padStart(24, "0")}`, uuid = `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`;
    const line = (type, message) => JSON.stringify({ parentUuid: uuid, isSidechain: false, cwd: "/home/me/project", sessionId: "bench", version: "2.1.358", gitBranch: "main", type, message, uuid, timestamp: "2027-01-02T19:17:19.134Z" });
    const call = { id: `msg_${uuid}`, type: "message", role: "assistant", model: "scripted", content: [{ type: "tool_use", id, name, input: { ...input, ...varied } }], stop_reason: "tool_use", usage: { input_tokens: 1, cache_read_input_tokens: 0, output_tokens: 1 } };
    writeSync(file, `${line("assistant", call)}\n${line("user", { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: RESULT }] })}\n`);
  }
  closeSync(file);
}

export function transcripts({ scratch }) {
  const project = join(scratch, "replayed"), path = join(scratch, "transcript.jsonl");
  writeFiles(join(project, ".claude"), FILES);
  const rows = [[10_000, 2000], [100_000, 2000], [100_000, 20_000], [100_000, 100_000]].map(([calls, distinct]) => {
    writeTranscript(path, calls, distinct);
    const args = ["replay", project, "--transcripts", path, "--format", "json"];
    const [ours, theirs] = [timeCli(scratch, args), median(timeRuns(scratch, ["jq", "-c", LIST_CALLS, path], 3))];
    const ratio = `×${figure(theirs / ours)}${theirs / ours < 2 ? " ✘" : ""}`;
    return [figure(calls), figure(distinct), figure(statSync(path).size / 1e6), figure(ours), figure(theirs), ratio, figure(runCapped(scratch, args).peak)];
  });
  return table(["Calls", "Distinct", "MB", "`rulescope replay`, ms", "`jq`, ms", "Faster by", "Peak memory, MB"], rows);
}
