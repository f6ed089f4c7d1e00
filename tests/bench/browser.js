// The page beside the window: on a bad link, in its start, in its frames, and under nuisance.
// Run it through tests/browser/in_own_network.sh.
import { createSocket } from "node:dgram";
import { LAPTOP, openPage, startChromium, withoutDrawing } from "../browser/lib/browsers.js";
import { beNuisance } from "../browser/lib/nuisance.js";
import { sleep, start, startServer } from "../browser/lib/processes.js";

const HOST = "192.168.77.1";
const RELAY_PORT = 30000;
const ENDLESS = [
  "--tune",
  "round.warmup=0",
  "--tune",
  "round.length=3600",
  "--tune",
  "deathmatch.score_limit=999",
  "--seed",
  "1",
];

function row(name, figure, target) {
  console.log(`${name.padEnd(46)}${figure.padEnd(44)}${target}`);
}

// 75 ms and 10% loss each way, for any number of clients.
function startRelay(t, port) {
  const front = createSocket("udp4").bind(RELAY_PORT, HOST);
  const backs = new Map();
  let open = true;
  const later = (send) => Math.random() >= 0.1 && setTimeout(() => open && send(), 75);
  front.on("message", (bytes, from) => {
    if (!backs.has(from.port)) {
      const onAnswer = (answer) => later(() => front.send(answer, from.port, from.address));
      backs.set(from.port, createSocket("udp4", onAnswer));
    }
    later(() => backs.get(from.port).send(bytes, port, HOST));
  });
  t.after(() => {
    open = false;
    for (const socket of [front, ...backs.values()]) socket.close();
  });
}

function startNative(t, ...flags) {
  return start(t, "sightline", ["--verbose", ...flags], { env: { SDL_VIDEODRIVER: "dummy" } });
}

// Between the third line of totals, by when all has settled, and the last.
function netFigures(log) {
  const lines = [...log.matchAll(/net (route=.*)/g)].map((line) =>
    Object.fromEntries(line[1].split(" ").map((pair) => pair.split("="))),
  );
  const gain = (key) => lines.at(-1)[key] - lines[2][key];
  return {
    route: lines.at(-1).route,
    errorMm: (1000 * gain("error_m")) / gain("predictions"),
    share: gain("interpolated") / gain("frames"),
  };
}

async function badLink(t) {
  const server = await startServer(
    t,
    "--map",
    "manor",
    "--mode",
    "deathmatch",
    "--bots",
    "6",
    ...ENDLESS,
  );
  startRelay(t, server.status().port);
  const native = startNative(t, `${HOST}:${RELAY_PORT}`, "--autopilot", "--size", "320x320");
  const page = await openPage(
    t,
    await startChromium(t),
    `${server.link}?autopilot`,
    { width: 320, height: 180 },
    async (page) => {
      await withoutDrawing(page);
      await page.evaluateOnNewDocument((port) => {
        const real = RTCPeerConnection.prototype.setRemoteDescription;
        RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
          return real.call(this, { type, sdp: sdp.replace(/\d+ typ host/g, `${port} typ host`) });
        };
      }, RELAY_PORT);
    },
  );
  await sleep(Number(process.env.BAD_LINK_S ?? 120) * 1000);
  const [ours, theirs] = [netFigures(page.log), netFigures(native.log)];
  row(
    `Mean prediction error, ${ours.route} / enet`,
    `${ours.errorMm.toFixed(2)} / ${theirs.errorMm.toFixed(2)} mm = ${(ours.errorMm / theirs.errorMm).toFixed(2)}`,
    "at most 1.25",
  );
  row(
    "Frames interpolated",
    `${(100 * ours.share).toFixed(2)}% / ${(100 * theirs.share).toFixed(2)}%`,
    "within 1.25",
  );
}

function timeFrames(page) {
  return page.evaluateOnNewDocument(() => {
    const real = window.requestAnimationFrame;
    window.times = [];
    window.requestAnimationFrame = (call) =>
      real(() => {
        const before = performance.now();
        call();
        window.times.push(performance.now() - before);
      });
  });
}

async function frameFigures(page, seconds) {
  await page.evaluate(() => (window.times = []));
  await sleep(seconds * 1000);
  const times = await page.evaluate(() => window.times);
  return { rate: times.length / seconds, meanMs: times.reduce((a, b) => a + b) / times.length };
}

async function frames(t) {
  const server = await startServer(
    t,
    "--map",
    "manor",
    "--mode",
    "deathmatch",
    "--bots",
    "8",
    "--spectator-delay",
    "0",
    ...ENDLESS,
  );
  const browser = await startChromium(t);
  const waits = [];
  for (let i = 0; i < 3; i++) {
    let opened;
    const page = await openPage(
      t,
      browser,
      `${server.link}?spectate`,
      LAPTOP,
      () => (opened = performance.now()),
    );
    await page.reaches("play");
    waits.push(((performance.now() - opened) / 1000).toFixed(2));
    await page.close();
  }
  row("From opening to play, with an empty cache", `${waits.join(", ")} s`, "at most 2");

  const native = startNative(t, HOST, "--spectate", "--size", "1280x720");
  const page = await openPage(
    t,
    browser,
    `${server.link}?spectate`,
    { width: 1280, height: 720 },
    async (page) => {
      await withoutDrawing(page);
      await timeFrames(page);
    },
  );
  await sleep(3000);
  const ours = await frameFigures(page, 12);
  await native.stop();
  const theirsMs = Number(/frames took (\S+) ms/.exec(native.log)[1]);
  row(
    "CPU a frame, drawing aside, page / window",
    `${ours.meanMs.toFixed(2)} / ${theirsMs.toFixed(2)} ms = ${(ours.meanMs / theirsMs).toFixed(2)}`,
    "at most 2",
  );
  await page.emulateCPUThrottling(4);
  const slow = await frameFigures(page, 8);
  row(
    "With the CPU throttled four times",
    `${slow.rate.toFixed(1)} a second, ${slow.meanMs.toFixed(2)} ms each`,
    "60",
  );
}

async function nuisance(t) {
  const server = await startServer(t, "--bots", "8");
  await beNuisance(t, HOST, server.status().port);
  const before = server.status();
  await sleep(20_000);
  const after = server.status();
  const rate = (1000 * (after.tick - before.tick)) / (after.uptime_ms - before.uptime_ms);
  row(
    "Ticks under 520 nuisances",
    `${rate.toFixed(2)} Hz, ${after.skipped_ticks} skipped, p99 ${after.tick_us.p99} us`,
    "60",
  );
}

const chosen = process.argv.slice(2);
for (const measure of [badLink, frames, nuisance]) {
  if (chosen.length > 0 && !chosen.includes(measure.name)) continue;
  const endings = [];
  try {
    await measure({ after: (ending) => endings.push(ending) });
  } finally {
    for (const ending of endings.reverse()) await ending();
  }
}
