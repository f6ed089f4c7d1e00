// An evening from empty profiles, with no console command.
import { test } from "node:test";
import { drag, LAPTOP, openPage, PHONE, startChromium } from "./lib/browsers.js";
import { eventually, sleep, startServer, startWindow } from "./lib/processes.js";

const logs = (client, text) => eventually(() => client.log.includes(text));

async function goDownTo(window, row) {
  await eventually(async () => {
    const reached = window.log.trimEnd().endsWith(`[${row}]`);
    if (!reached) window.press("Down");
    await sleep(150);
    return reached;
  });
}

test("two browsers and a window go from their names to a second round", async (t) => {
  const brief = ["--tune", "round.length=2", "--tune", "round.results=600"];
  const server = await startServer(t, "--lobby", "--map", "cloister", "--mode", "teams", ...brief);
  const window = await startWindow(t, "--discover", "127.0.0.1", "--browse");
  await window.reaches("browser");
  window.press("Escape");
  await window.reaches("main [Learn to play]");
  await goDownTo(window, "Join a match");
  window.press("Return");
  await window.reaches("name");
  window.type("Ada");
  window.press("Return");
  await window.reaches("browser [Sightline on");
  window.press("Return");
  await logs(window, "round 1 lobby");

  const browser = await startChromium(t);
  const laptop = await openPage(t, browser, server.link, LAPTOP);
  const phone = await openPage(t, browser, server.link, PHONE);
  await laptop.reaches("main [Learn to play]");
  await laptop.keyboard.press("ArrowDown");
  await laptop.keyboard.press("Enter");
  await phone.reaches("main");
  await phone.touchscreen.tap(120, 325);
  for (const [page, name] of [
    [laptop, "Bo"],
    [phone, "Cy"],
  ]) {
    await page.reaches("name");
    await page.keyboard.type(`${name}\n`);
    await logs(page, "round 1 lobby");
  }

  const everyone = (text) => Promise.all([window, laptop, phone].map((each) => logs(each, text)));
  window.press("1");
  await laptop.keyboard.press("Digit1");
  await phone.touchscreen.tap(110, 210);
  await everyone("round 1 results");
  window.press("1");
  await laptop.keyboard.press("Digit1");
  await phone.touchscreen.tap(60, 600);
  await everyone("round 2 results");
});

test("a phone plays the lesson by itself, and takes no seat", async (t) => {
  const server = await startServer(t);
  const phone = await openPage(t, await startChromium(t), server.link, PHONE);
  await phone.reaches("main [Learn to play]");
  await phone.touchscreen.tap(120, 275);
  await logs(phone, "joined Practice");
  await drag(phone, [90, 560], [0, 25], () => logs(phone, "objective 1"));
  await eventually(() => server.status().players.length === 0);
});
