export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values) => percentile(values, 0.5);

/** The median of up to `runs` results of `measure`, after one to warm up. Slow work gets fewer runs. */
export async function medianOf(measure, runs = 5) {
  const deadline = Date.now() + 1500;
  const warmUp = await measure();
  const results = [];
  while (results.length < runs && Date.now() < deadline) results.push(await measure());
  return results.length > 0 ? median(results) : warmUp;
}

export const figure = (value) => (value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString("en"));

/** A figure, marked where it is above its target. */
export const atMost = (value, target) => (value <= target ? figure(value) : `**${figure(value)}** ✘`);

export const growth = (usual, large) => `${figure(usual)} → ${figure(large)} (×${figure(large / usual)})`;

export const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export const progress = (text) => console.error(`==> ${text}`);
