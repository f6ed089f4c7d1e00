// For the fleet's drill: node venue_guest.js VENUE_URL
import { test } from "node:test";
import { LAPTOP, openPage, startChromium, withoutDrawing } from "./lib/browsers.js";
import { eventually } from "./lib/processes.js";

test("a guest who presses Play ends up in a match", async (t) => {
  const page = await openPage(t, await startChromium(t), process.argv[2], LAPTOP, withoutDrawing);
  await Promise.all([page.waitForNavigation(), page.click("#play")]);
  await page.goto(`${page.url()}?verbose&name=Ada`);
  await eventually(() => /joined Match \d/.test(page.log));
  await page.reaches("play");
});
