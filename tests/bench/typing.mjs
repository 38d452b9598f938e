// Typing in a rule editor, and in the Try box.
import { setTimeout as pause } from "node:timers/promises";
import { fragmentOf } from "../browser/support/links.mjs";
import { SCALES, SHAPES, scenario } from "./inputs.mjs";
import { atMost, figure, median, percentile, table } from "./measure.mjs";
import { idle, timed, wasmMemory, withSite } from "./tab.mjs";

const TARGETS = { 1: { keystroke: 16, findings: 200 }, 10: { keystroke: 50, findings: 1000 } };
// Milliseconds from a painted key to the next, as for a quick typist.
const GAP = 80;
// The first passes through a glob that denies every tool, so verdicts do change.
const [MCP_RULE, COMMAND_RULE, COMMAND] = ["mcp__*__delete_*_all", "Bash(git push --f *)", "cd a && npm t | tail"];

async function openEditor(open, shape, scale) {
  const page = await open(fragmentOf(scenario(shape, scale)));
  await page.locator("#rules-project-deny").press("Control+Home");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await idle(page);
  return page;
}

async function keystrokes(page, text) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const worked = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  // From each key to the next, so that whatever a key sets off while the user types on counts too.
  const times = [];
  let before = await worked();
  for (const key of [...text, ...Array(text.length).fill("Backspace")]) {
    await page.keyboard.press(key);
    await session.send("Runtime.evaluate", { expression: "stopwatch.painted()", awaitPromise: true });
    await pause(GAP);
    const after = await worked();
    times.push(after - before);
    before = after;
  }
  return times;
}

export const typing = () =>
  withSite(async (open) => {
    const rows = [];
    for (const scale of SCALES) {
      for (const shape of SHAPES) {
        const page = await openEditor(open, shape, scale);
        const times = await keystrokes(page, shape === "commands" ? COMMAND_RULE : MCP_RULE);
        const findings = [];
        for (const key of "mcp") findings.push(await idle(page).then(() => timed(page, () => page.keyboard.press(key))));
        await page.getByLabel("Try", { exact: true }).focus();
        const trying = await idle(page).then(() => keystrokes(page, shape === "commands" ? COMMAND : MCP_RULE));
        const target = TARGETS[scale];
        rows.push([`×${scale}`, shape, figure(median(times)), atMost(percentile(times, 0.95), target.keystroke), atMost(percentile(trying, 0.95), target.keystroke), atMost(median(findings), target.findings)]);
        await page.close();
      }
    }
    return table(["Size", "Shape", "Rule editor, median, ms", "Rule editor, 95th, ms", "Try box, 95th, ms", "Findings, ms"], rows);
  });

export const memory = () =>
  withSite(async (open) => {
    const page = await openEditor(open, "exact", 10);
    const edit = async (editor, count) => {
      for (let done = 1; done <= count; done += 1) {
        editor.value = editor.value.replace(/^.*/, `mcp__edit__${String(done).padStart(4, "0")}`);
        editor.dispatchEvent(new Event("input", { bubbles: true }));
        await (done % 50 === 0 ? window.stopwatch.idle() : Promise.resolve());
      }
    };
    const sizes = [];
    for (const count of [100, 500, 500]) {
      await page.locator("#rules-project-deny").evaluate(edit, count);
      sizes.push(atMost(await wasmMemory(page), 100));
    }
    return table(["Edits", "100", "600", "1,100"], [["Wasm memory, MB", ...sizes]]);
  });
