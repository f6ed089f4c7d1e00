// What the page costs while nobody uses it. For client.sh, it prints the CPU nanoseconds of all
// Chromium's processes, the seconds that they were counted over, and the case.
// Run it through tests/browser/in_own_network.sh.
import assert from "node:assert/strict";
import { openPage, soundIs, startChromium, watchSound } from "../browser/lib/browsers.js";
import { eventually, sleep, startServer } from "../browser/lib/processes.js";

const SETTLE_S = 10;
const WATCH_S = 30; // Chromium collects garbage in bursts, in its blank tabs too.
const VIEWPORT = { width: 1280, height: 720 };

async function watch(browser, what) {
  const session = await browser.target().createCDPSession();
  const cpuTimes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  await sleep(SETTLE_S * 1000);
  const before = new Map((await cpuTimes()).map(({ id, cpuTime }) => [id, cpuTime]));
  await sleep(WATCH_S * 1000);
  const used = (await cpuTimes()).map(({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0));
  console.log(Math.round(1e9 * used.reduce((a, b) => a + b)), WATCH_S, what);
}

async function openAndHear(t, browser, link, place) {
  const page = await openPage(t, browser, link, VIEWPORT, watchSound);
  await page.reaches(place);
  await soundIs(page, "running running", () => page.keyboard.press("ArrowDown"));
  return page;
}

async function measure(t) {
  const server = await startServer(t, "--map", "manor", "--mode", "deathmatch", "--bots", "8");
  const browser = await startChromium(t);
  const menu = await openAndHear(t, browser, server.link, "main");
  await watch(browser, "The page's menu, with music");
  await menu.close();

  const page = await openAndHear(t, browser, `${server.link}?name=Ada`, "play");
  await (await page.browserContext().newPage()).bringToFront();
  await eventually(() => page.evaluate(() => document.hidden));
  await watch(browser, "A hidden tab in a match");
  assert.equal(server.player("Ada").away, false);
}

const endings = [];
try {
  await measure({ after: (ending) => endings.push(ending) });
} finally {
  for (const ending of endings.reverse()) await ending();
}
