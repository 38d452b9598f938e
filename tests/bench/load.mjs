// A first visit on a slow connection.
import { atMost, median, table } from "./measure.mjs";
import { withSite } from "./tab.mjs";

const SLOW = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

function noteFirstResult() {
  window.firstResult = new Promise((done) => {
    new MutationObserver(() => document.querySelector("[data-verdict]") && done()).observe(document, { childList: true, subtree: true });
  }).then(() => window.stopwatch.painted().then(() => performance.now()));
}

async function throttle(page) {
  await page.addInitScript(noteFirstResult);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW);
}

const downloaded = () => performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0) / 1000;

export const load = () =>
  withSite(
    async (open) => {
      const rows = [];
      for (const language of ["en", "ja"]) {
        // The server compresses each file at its first request.
        const warmUp = await open(`?lang=${language}`);
        const size = await warmUp.evaluate(downloaded);
        await warmUp.close();
        const times = [];
        while (times.length < 3) {
          const page = await open(`?lang=${language}`, throttle);
          times.push(await page.evaluate(() => window.firstResult));
          await page.close();
        }
        rows.push([language, atMost(size, 450), atMost(median(times), 3000)]);
      }
      return table(["Language", "First screen, kB", "First result, ms"], rows);
    },
    { quality: 11 },
  );
