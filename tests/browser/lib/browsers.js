// Debian's Chromium and Firefox, and a player's hands in them.
import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { eventually, placeIn, scratchFolder, sleep, startDisplay } from "./processes.js";

export const LAPTOP = { width: 1024, height: 576 };
export const PHONE = { width: 360, height: 640, hasTouch: true, isMobile: true };
export const PHONE_ON_SIDE = { width: 844, height: 390, hasTouch: true, isMobile: true };

async function launch(t, options, env = {}) {
  const browser = await puppeteer.launch({
    ...options,
    env: { ...process.env, HOME: scratchFolder(), ...env },
  });
  t.after(() => browser.close());
  return browser;
}

export function startChromium(t, ...flags) {
  const args = [
    "--no-sandbox",
    "--enable-unsafe-swiftshader",
    "--no-proxy-server",
    "--mute-audio",
    ...flags,
  ];
  return launch(t, { executablePath: "/usr/bin/chromium", args });
}

// Headless, it has no WebGL.
export async function startFirefox(t) {
  const extraPrefsFirefox = { "webgl.force-enabled": true, "network.proxy.type": 0 };
  const options = {
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    headless: false,
    extraPrefsFirefox,
  };
  return launch(t, options, { DISPLAY: await startDisplay(t, "800x600") });
}

// A page with an empty profile. Any error in its console fails the test.
export async function openPage(t, browser, link, viewport, prepare = () => undefined) {
  const page = await (await browser.createBrowserContext()).newPage();
  const errors = [];
  page.log = "";
  page.on("console", (message) => {
    page.log += `${message.text()}\n`;
    if (message.type() === "error" && !/WebSocket connection/.test(message.text()))
      errors.push(message.text());
  });
  page.on("pageerror", (error) => errors.push(error));
  t.after(() => assert.deepEqual(errors, []));
  page.reaches = (place) => eventually(() => placeIn(page.log).startsWith(place));
  await page.setViewport(viewport);
  await prepare(page);
  const url = new URL(link);
  url.searchParams.set("verbose", "");
  await page.goto(url.href);
  return page;
}

// Puts a finger down, drags it, and lifts it once `meanwhile` is done.
export async function drag(page, [x, y], [byX, byY], meanwhile = () => sleep(200)) {
  const finger = await page.touchscreen.touchStart(x, y);
  await finger.move(x + byX / 2, y + byY / 2);
  await finger.move(x + byX, y + byY);
  await meanwhile();
  await finger.end();
}

// Draws nothing, for the tests of the network: software drawing would starve them.
export function withoutDrawing(page) {
  return page.evaluateOnNewDocument(() => {
    for (const name of ["drawElements", "clear", "bufferData"]) {
      WebGL2RenderingContext.prototype[name] = () => undefined;
    }
  });
}

// Gives the page `soundStates()`: "running" or "suspended" for the music, then for the effects.
// `musicTime()` moves only while the music really plays.
export function watchSound(page) {
  return page.evaluateOnNewDocument(() => {
    const contexts = [];
    window.soundStates = () => contexts.map(({ state }) => state).join(" ");
    window.musicTime = () => contexts[0].currentTime;
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        contexts.push(this);
      }
    };
  });
}

// `meanwhile` can keep a menu awake: on a busy machine it may rest again before its sound starts.
export function soundIs(page, states, meanwhile = () => undefined) {
  return eventually(async () => {
    await meanwhile();
    return (await page.evaluate(() => window.soundStates())) === states;
  });
}
