// What a page goes through in an evening, and keeps its seat.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { LAPTOP, openPage, PHONE, startChromium, withoutDrawing } from "./lib/browsers.js";
import { eventually, readQrCode, startServer } from "./lib/processes.js";

function blockUdp(t) {
  const nft = (rules) => execFileSync("nft", ["-f", "-"], { input: rules });
  nft(
    "table inet block {\nchain in {\ntype filter hook input priority 0; meta l4proto udp drop\n}\n}",
  );
  t.after(() => nft("flush ruleset"));
  return () => nft("flush ruleset");
}

async function walks(page, server, name) {
  await page.keyboard.down("KeyW");
  await eventually(() => server.body(name)?.vy < 0);
  await page.keyboard.up("KeyW");
  await page.keyboard.down("KeyS");
  await eventually(() => server.body(name)?.vy > 0);
  await page.keyboard.up("KeyS");
}

const count = (text, pattern) => text.split(pattern).length - 1;

test("with UDP blocked it plays over the WebSocket, whenever that happens", async (t) => {
  const server = await startServer(t, "--map", "empty:64", "--mode", "range");
  const travelsBy = (route) => eventually(() => server.player("Ada")?.transport === route);
  const unblock = blockUdp(t);
  const page = await openPage(
    t,
    await startChromium(t),
    `${server.link}?name=Ada`,
    LAPTOP,
    withoutDrawing,
  );
  await page.reaches("play");
  await walks(page, server, "Ada");
  await travelsBy("websocket");
  unblock();
  await travelsBy("webrtc");
  blockUdp(t);
  await travelsBy("websocket");
  await walks(page, server, "Ada");
  assert.equal(count(server.log, "left: "), 0);
});

test("a reload and a locked phone get their seat back, password and all", async (t) => {
  const server = await startServer(
    t,
    "--map",
    "empty:64",
    "--mode",
    "range",
    "--password",
    "a+b &é",
    "--link-password",
  );
  const page = await openPage(t, await startChromium(t), server.link, LAPTOP, withoutDrawing);
  await page.reaches("main");
  assert.doesNotMatch(page.url(), /password/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Ada\n");
  await page.reaches("play");
  await page.reload();
  await eventually(
    () => count(server.log, "came back: Ada") === 1 && count(page.log, "screen play") === 2,
  );

  const devtools = await page.createCDPSession();
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await eventually(() => server.player("Ada").away);
  await devtools.send("Debugger.disable");
  await eventually(() => count(server.log, "came back: Ada") === 2);
  await walks(page, server, "Ada");
  assert.equal(server.status().players.length, 1);
});

test("a tab with no animation frames stays in the match", async (t) => {
  const server = await startServer(t, "--map", "empty:64", "--mode", "range");
  const link = `${server.link}?name=Ada&transport=websocket`;
  const hidden = (page) =>
    page.evaluateOnNewDocument(() => (window.requestAnimationFrame = window.setInterval = () => 0));
  const page = await openPage(t, await startChromium(t), link, LAPTOP, async (page) => {
    await hidden(page);
    // A hidden tab's timers run once a second.
    await page.evaluateOnNewDocument(() => {
      window.setInterval = (call) =>
        void (function again() {
          setTimeout(() => (call(), again()), 1000);
        })();
    });
  });
  await eventually(() => /route=websocket .*snapshots=[3-9]\d\d/.test(page.log));
  assert.equal(count(server.log, "left: "), 0);
});

test("a page of another build reloads itself, and joins", async (t) => {
  const server = await startServer(t);
  const browser = await startChromium(t);
  let loads = 0;
  const page = await openPage(t, browser, `${server.link}?name=Ada`, LAPTOP, async (page) => {
    await withoutDrawing(page);
    page.on("load", () => loads++);
    await page.evaluateOnNewDocument(() => {
      if (sessionStorage.upgraded) return;
      sessionStorage.upgraded = true;
      const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
      Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(handler) {
          set.call(this, (event) =>
            handler(typeof event.data === "string" ? { data: "newer" } : event),
          );
        },
      });
    });
  });
  await page.reaches("play");
  assert.equal(loads, 2);
});

test("with no WebGL2 the page says so", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, await startChromium(t, "--disable-webgl2"), server.link, PHONE);
  await eventually(() => page.evaluate(() => document.body.innerText.includes("needs WebGL2")));
  // The server stops first, and would cut the preloaded game's download short.
  await page.waitForNetworkIdle();
});

test("the QR code reads from the screen and from the terminal", async (t) => {
  const server = await startServer(t, "--tune", "round.warmup=60");
  const page = await openPage(t, await startChromium(t), `${server.link}?name=Ada`, {
    width: 1280,
    height: 720,
  });
  await page.reaches("play");
  assert.equal(readQrCode(await page.screenshot()), server.link);

  const rows = server.log.split("\n").filter((line) => line.startsWith("█"));
  const half = (row, lit) => Array.from(row, (cell) => (lit.includes(cell) ? 0 : 1)).join(" ");
  const bits = rows.flatMap((row) => [half(row, "█▀"), half(row, "█▄")]);
  const input = `P1 ${rows[0].length} ${bits.length}\n${bits.join("\n")}\n`;
  const png = execFileSync(
    "convert",
    ["pbm:-", "-bordercolor", "black", "-border", "4", "-scale", "800%", "png:-"],
    { input },
  );
  assert.equal(readQrCode(png), server.link);
});
