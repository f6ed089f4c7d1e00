// Running the match from a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, PHONE, startChromium } from "./lib/browsers.js";
import { eventually, sleep, startServer, startWindow } from "./lib/processes.js";

test("a phone logs in as admin, changes the map and kicks a player", async (t) => {
  const server = await startServer(t, "--map", "manor", "--admin-password", "sesame");
  await startWindow(t, `127.0.0.1:${server.status().port}`, "--name", "Pest");
  await eventually(() => server.player("Pest"));
  const page = await openPage(t, await startChromium(t), `${server.link}?name=Ada`, PHONE);
  const press = async (key, place) => {
    await page.keyboard.press(key);
    await page.reaches(place);
  };
  const openTab = async () => {
    await page.reaches("play");
    await press("Escape", "pause");
    await press("ArrowUp", "pause [Leave");
    await press("ArrowUp", "pause [Host]");
    await press("Enter", "admin");
  };

  await openTab();
  await page.keyboard.type("guess\n");
  await eventually(() => /admin login: .*password_wrong/.test(server.log));
  await sleep(1000); // A login is ignored while the last is unanswered.
  await page.keyboard.type("sesame\n");
  await page.reaches("admin [Change the map");

  await press("Enter", "map");
  await press("ArrowDown", "map [Map");
  await page.keyboard.press("ArrowRight");
  await press("ArrowDown", "map [Start");
  await press("Enter", "play");
  await eventually(() => server.status().map !== "manor");

  await openTab();
  await press("ArrowDown", "admin [Go to");
  await press("ArrowDown", "admin [Kick");
  await press("Enter", "kick [Back]");
  await press("ArrowUp", "kick [Pest");
  await page.keyboard.press("Enter");
  await eventually(() => /left: Pest \(kicked\)/.test(server.log));
  assert.ok(server.player("Ada"));
});
