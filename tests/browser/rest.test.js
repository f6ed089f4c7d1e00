// A page that is left alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  LAPTOP,
  openPage,
  soundIs,
  startChromium,
  watchSound,
  withoutDrawing,
} from "./lib/browsers.js";
import { eventually, sleep, startServer } from "./lib/processes.js";

function countFrames(page) {
  return page.evaluateOnNewDocument(() => {
    const request = window.requestAnimationFrame;
    window.counts = { requested: 0, drawn: 0 };
    window.requestAnimationFrame = (call) => (window.counts.requested++, request(call));
    WebGL2RenderingContext.prototype.drawElements = () => window.counts.drawn++;
  });
}

// Gives the page `stopAtNextPing()`, after which it gets no frame and no timer. That is the worst
// moment to hide: the ping waits for an answer, and the server sends no other meanwhile.
function watchForPing(page) {
  return page.evaluateOnNewDocument(() => {
    const [KIND, PING] = [0x3f, 2];
    const { requestAnimationFrame: request, setInterval: repeat } = window;
    let [socket, isStopped] = [undefined, false];
    window.requestAnimationFrame = (call) => request(() => isStopped || call());
    window.setInterval = (call, ms) => repeat(() => isStopped || call(), ms);
    window.WebSocket = new Proxy(WebSocket, {
      construct: (Real, [url]) => (socket = new Real(url)),
    });
    window.stopAtNextPing = () =>
      new Promise((resolve) =>
        socket.addEventListener("message", ({ data }) => {
          if ((new Uint8Array(data)[0] & KIND) === PING) resolve((isStopped = true));
        }),
      );
  });
}

test("only the music runs in a menu at rest, and no sound in a hidden tab", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, await startChromium(t), server.link, LAPTOP, watchSound);
  await page.reaches("main");
  await soundIs(page, "running running", () => page.keyboard.press("ArrowDown"));
  await soundIs(page, "running suspended");
  let moves = 0;
  await soundIs(page, "running running", () => page.mouse.move(100 + (moves++ % 2), 100));
  await (await page.browserContext().newPage()).bringToFront();
  await soundIs(page, "suspended suspended");
  await page.bringToFront();
  await soundIs(page, "running suspended");
});

test("the music plays on after a tab shows only for a moment", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, await startChromium(t), server.link, LAPTOP, watchSound);
  await page.reaches("main");
  await soundIs(page, "running running", () => page.keyboard.press("ArrowDown"));
  await page.evaluate(() => {
    window.setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.setHidden(true);
  });
  await soundIs(page, "suspended suspended");
  await page.evaluate(() => {
    window.setHidden(false);
    // Long enough for the sound's thread to start, while the page cannot learn of it.
    for (const until = performance.now() + 500; performance.now() < until;);
    window.setHidden(true);
  });
  await sleep(500);
  await page.evaluate(() => window.setHidden(false));
  const musicTime = () => page.evaluate(() => window.musicTime());
  const before = await musicTime();
  await eventually(async () => (await musicTime()) > before + 0.5);
});

test("a menu asks for no frames until a key or a new size wakes it", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, await startChromium(t), server.link, LAPTOP, countFrames);
  const counts = () => page.evaluate(() => window.counts);
  const restingCounts = async () => {
    const before = await counts();
    await sleep(1500);
    return before.drawn > 0 && before.requested === (await counts()).requested && before;
  };
  await page.reaches("main");
  for (const wake of [
    () => page.keyboard.press("ArrowDown"),
    () => page.setViewport({ width: 800, height: 600 }),
  ]) {
    const { drawn } = await eventually(restingCounts);
    await wake();
    await eventually(async () => (await counts()).drawn > drawn);
  }
  assert.equal(await page.$eval("canvas", (canvas) => canvas.width), 800);
});

test("a hidden tab is sent few snapshots, and all of them once it shows", async (t) => {
  const server = await startServer(t, "--map", "empty:16", "--mode", "range");
  const link = `${server.link}?name=Ada`;
  const page = await openPage(t, await startChromium(t), link, LAPTOP, withoutDrawing);
  // Of the ticks between the page's last two reports.
  const shareReceived = () => {
    const [before, after] = [...page.log.matchAll(/snapshots=(\d+) lost=(\d+)/g)].slice(-2);
    if (after === undefined) return NaN;
    const received = after[1] - before[1];
    return received / (received + (after[2] - before[2]));
  };
  await page.reaches("play");
  await (await page.browserContext().newPage()).bringToFront();
  await eventually(() => shareReceived() < 0.1);
  await page.bringToFront();
  await eventually(() => shareReceived() > 0.9);
  assert.doesNotMatch(server.log, /left: /);
});

test("a hidden tab with no timers outlasts a pause longer than the time-out", async (t) => {
  const server = await startServer(t, "--map", "empty:16", "--mode", "range", "--paused");
  const link = `${server.link}?name=Ada&transport=websocket`;
  const page = await openPage(t, await startChromium(t), link, LAPTOP, async (page) => {
    await withoutDrawing(page);
    await watchForPing(page);
  });
  await page.reaches("play");
  await page.evaluate(() => window.stopAtNextPing());
  await (await page.browserContext().newPage()).bringToFront();
  await sleep(13000);
  assert.deepEqual(
    server.status().players.map((player) => player.away),
    [false],
  );
  assert.doesNotMatch(server.log, /left: |came back: /);
});
