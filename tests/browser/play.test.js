// Whole matches in real browsers, from the link that the server prints.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, LAPTOP, openPage, PHONE, startChromium, startFirefox } from "./lib/browsers.js";
import { eventually, startServer, startWindow } from "./lib/processes.js";

const CALM = [
  "--map",
  "empty:32",
  "--mode",
  "deathmatch",
  "--tune",
  "round.warmup=0",
  "--tune",
  "grenade.fuse=3",
];

const keysAndMouse = {
  viewport: LAPTOP,
  async choose(page) {
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
  },
  async walk(page, until) {
    await page.keyboard.down("KeyD");
    await page.keyboard.down("KeyS");
    await until();
    await page.keyboard.up("KeyD");
    await page.keyboard.up("KeyS");
  },
  async lob(page) {
    await page.mouse.move(300, 150);
    await page.keyboard.press("KeyQ", { delay: 200 });
  },
  openChat: (page) => page.keyboard.press("Enter"),
};

const fingers = {
  viewport: PHONE,
  choose: (page) => page.touchscreen.tap(120, 325),
  walk: (page, until) => drag(page, [90, 560], [45, 45], until),
  lob: (page) => drag(page, [261, 462], [-30, -30]),
  openChat: (page) => page.touchscreen.tap(78, 78),
};

async function joinAndPlay(t, browser, server, name, hands) {
  const page = await openPage(t, browser, server.link, hands.viewport);
  await page.reaches("main");
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await hands.choose(page);
  await page.reaches("name");
  await page.keyboard.type(`${name}x`);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await page.reaches("play");
  await eventually(() => server.player(name)?.transport === "webrtc");

  await hands.walk(page, () =>
    eventually(() => server.body(name)?.vx > 1 || server.body(name)?.vy > 1),
  );
  const isGrenade = (entity) => entity.kind === "grenade";
  await eventually(() => !server.entities().some(isGrenade));
  await hands.lob(page);
  await eventually(() => server.entities().some(isGrenade));
  await hands.openChat(page);
  await page.reaches("chat");
  await page.keyboard.type(`<b>é from ${name}`);
  await page.keyboard.press("Enter");
  await eventually(() => server.log.includes(`<${name}> <b>é from ${name}`));
  return page;
}

for (const [title, hands] of Object.entries({ keysAndMouse, fingers })) {
  test(`Chromium plays a round to its result beside a window and bots, by ${title}`, async (t) => {
    const server = await startServer(
      t,
      ...CALM,
      "--tune",
      "grenade.damage=1",
      "--tune",
      "grenade.edge_damage=1",
    );
    const window = await startWindow(t, "192.168.77.1", "--name", "Native");
    await window.reaches("play");
    await joinAndPlay(t, await startChromium(t), server, "Zoë", hands);
    await eventually(() => window.log.includes("from Zoë"));

    for (const command of ["bots 4", "tune round.length=5", "restart"]) server.admin(command);
    await eventually(() => server.status().phase === "results");
    const { players } = server.status();
    assert.deepEqual(players.map((player) => player.transport).sort(), [
      "enet",
      "webrtc",
      undefined,
      undefined,
    ]);
  });
}

test("Firefox joins and plays", async (t) => {
  const server = await startServer(t, ...CALM);
  await joinAndPlay(t, await startFirefox(t), server, "Fox", {
    ...keysAndMouse,
    openChat: (page) => page.keyboard.press("KeyT"), // Its driver's Enter is the keypad's.

    viewport: { width: 640, height: 400 },
  });
});
