// Each feature and each importer, through the page.
import { join } from "node:path";
import { fragmentOf } from "../browser/support/links.mjs";
import { timeCli } from "./cli.mjs";
import { SCALES, SHAPES, importSamples, loosened, scenario, writeFiles } from "./inputs.mjs";
import { atMost, figure, growth, median, medianOf, progress, table } from "./measure.mjs";
import { idle, timed, wasmMemory, withSite } from "./tab.mjs";

// Plain selectors, since finding by role is itself slow work for the page.
const button = (page, text) => page.locator(`button:text-is("${text}")`).first();
// The extra key makes it a change even where the address already holds this scenario.
const navigate = (page, source) => timed(page, () => page.evaluate((hash) => (location.hash = `${hash}&at=${Date.now()}`), fragmentOf(source)));

/** Uses each feature once, in an order that leaves no answer remembered. */
async function useEachFeature(page, source) {
  const click = (target) => timed(page, () => target.dispatchEvent("click"));
  const times = { "Open a link, with findings": await navigate(page, source) };
  await page.locator("#tab-tools").scrollIntoViewIfNeeded();
  if ((await page.locator("[data-name] button").count()) === 0) await click(page.locator('table.tools button[aria-expanded="false"]').first());
  times["A tool's trace"] = await click(page.locator("[data-name] button").first());
  times["Deny this"] = await click(button(page, "Deny this"));
  for (const view of ["calls", "rules", "matchers", "versions", "hosts"]) times[`The ${view} view`] = await click(page.locator(`#tab-${view}`));
  await page.locator("#summary").scrollIntoViewIfNeeded();
  const fix = button(page, "Show fixes");
  if (await fix.count()) times["Fixes for a finding"] = await click(fix);
  times.Share = await click(button(page, "Share"));
  await click(page.locator("dialog [aria-label=Close]"));
  await click(button(page, "Export"));
  for (const format of ["Markdown", "Settings"]) times[`Export ${format}`] = await click(button(page, format));
  await click(page.locator("dialog [aria-label=Close]"));
  await click(page.locator("#tab-compare"));
  await click(button(page, "Pin this scenario"));
  await navigate(page, loosened(source));
  times.Compare = await click(page.locator("#tab-compare"));
  await click(button(page, "Unpin"));
  return times;
}

const evaluate = (page, source) =>
  page.evaluate(async (json) => {
    const start = performance.now();
    await window.rulescope.evaluate(json);
    return performance.now() - start;
  }, JSON.stringify(source));

/** A tab whose worker has loaded, so that no figure includes the download. */
async function warmTab(open) {
  const page = await open("#preset=basics&view=hosts");
  await page.keyboard.press("Shift");
  await idle(page);
  return page;
}

export const page = () =>
  withSite(async (open) => {
    const [cells, memory] = [{}, []];
    for (const [column, shape] of SHAPES.entries()) {
      const [results, peaks] = [[], []];
      for (const scale of SCALES) {
        const [tab, source] = [await warmTab(open), scenario(shape, scale)];
        progress(`${shape}, ×${scale}`);
        const [rounds, deadline] = [[], Date.now() + 4000];
        while (rounds.length < 3 && Date.now() < deadline) rounds.push(await useEachFeature(tab, source));
        const times = Object.keys(rounds[0]).map((feature) => [feature, median(rounds.map((round) => round[feature]))]);
        results.push({ "`window.rulescope.evaluate`": await medianOf(() => evaluate(tab, source)), ...Object.fromEntries(times) });
        peaks.push(await wasmMemory(tab));
        await tab.close();
      }
      const [usual, large] = results;
      for (const feature of Object.keys(usual).filter((it) => it in large)) (cells[feature] ??= SHAPES.map(() => "none offered"))[column] = growth(usual[feature], large[feature]);
      memory.push(`${figure(peaks[0])} → ${atMost(peaks[1], 100)}`);
    }
    return table(["Time, ms", ...SHAPES], [...Object.entries(cells).map(([feature, row]) => [feature, ...row]), ["Wasm memory after all that, MB", ...memory]]);
  });

export const importers = ({ scratch }) =>
  withSite(async (open) => {
    const [samples, tab] = [SCALES.map(importSamples), await warmTab(open)];
    const rows = [];
    for (const importer of Object.keys(samples[0])) {
      const [inPage, inCli] = [[], []];
      for (const [name, text] of samples.map((it) => it[importer])) {
        const path = join(writeFiles(join(scratch, "import"), { [name]: text }), name);
        inCli.push(timeCli(scratch, ["check", path]));
        const once = async () => {
          await navigate(tab, { servers: [] });
          return timed(tab, () => tab.locator("input[type=file][multiple]").setInputFiles(path));
        };
        inPage.push(await medianOf(once, 3));
      }
      rows.push([`\`${importer}\``, growth(...inPage), growth(...inCli)]);
    }
    return table(["Input", "Page, ms", "`rulescope check`, ms"], rows);
  });
