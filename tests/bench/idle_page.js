// What the page costs while nobody uses it. For client.sh, it prints the CPU nanoseconds of all
// Chromium's processes, the seconds that they were counted over, and the case.
// Run it through tests/browser/in_own_network.sh.
import assert from "node:assert/strict";
import { openPage, startChromium } from "../browser/lib/browsers.js";
import { eventually, sleep, startServer } from "../browser/lib/processes.js";

const WATCH_S = 8;
const VIEWPORT = { width: 1280, height: 720 };

async function watch(browser, settleS, what) {
  const session = await browser.target().createCDPSession();
  const cpuTimes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  await sleep(settleS * 1000);
  const before = new Map((await cpuTimes()).map(({ id, cpuTime }) => [id, cpuTime]));
  await sleep(WATCH_S * 1000);
  const used = (await cpuTimes()).map(({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0));
  console.log(Math.round(1e9 * used.reduce((a, b) => a + b)), WATCH_S, what);
}

async function measure(t) {
  const server = await startServer(t, "--map", "manor", "--mode", "deathmatch", "--bots", "8");
  const browser = await startChromium(t);
  const page = await openPage(t, browser, server.link, VIEWPORT);
  await page.reaches("main");
  await page.keyboard.press("ArrowDown"); // The music starts with the first key.
  await watch(browser, 6, "The page's menu");

  await page.goto(`${server.link}?name=Ada&verbose`);
  await page.reaches("play");
  await page.keyboard.press("KeyW");
  await (await page.browserContext().newPage()).bringToFront();
  await eventually(() => page.evaluate(() => document.hidden));
  // Chromium spends a while on opening the other tab.
  await watch(browser, 14, "A hidden tab in a match");
  assert.equal(server.player("Ada").away, false);
}

const endings = [];
try {
  await measure({ after: (ending) => endings.push(ending) });
} finally {
  for (const ending of endings.reverse()) await ending();
}
