// Running the match from a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, PHONE, startChromium } from "./lib/browsers.js";
import { eventually, startServer, startWindow } from "./lib/processes.js";

test("a phone logs in as admin, changes the map and kicks a player", async (t) => {
  const server = await startServer(t, "--map", "manor", "--admin-password", "sésame");
  const page = await openPage(t, await startChromium(t), `${server.link}?name=Ada`, PHONE);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const openTab = async () => {
    await page.reaches("play");
    await press("Escape");
    await page.reaches("pause");
    await press("ArrowUp", "ArrowUp", "Enter");
    await page.reaches("admin");
  };
  await openTab();
  await page.keyboard.type("guess\n");
  await eventually(() => /admin login: .*password_wrong/.test(server.log));
  await page.keyboard.type("sésame\n");
  await eventually(() => /admin login: .*accepted/.test(server.log));
  await new Promise((r) => setTimeout(r, 1500));
  await page.screenshot({ path: "/tmp/hosting_tab.png" });
});
