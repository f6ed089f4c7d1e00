// Real servers and windows, which end with the test that started them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

// Only a failing test waits this long.
const PATIENCE_MS = 1000 * Number(process.env.SIGHTLINE_PATIENCE_S ?? 90);

// Resolves to the first truthy value of `probe`.
export async function eventually(probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`never true: ${probe}`);
}

const scratch = mkdtempSync(join(tmpdir(), "sightline-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFolder() {
  return mkdtempSync(join(scratch, "x"));
}

export function start(t, program, words, { env, ...options } = {}) {
  const home = scratchFolder();
  const own = { HOME: home, XDG_DATA_HOME: home, XDG_STATE_HOME: home, XDG_CONFIG_HOME: home };
  const child = spawn(program, words, { env: { ...process.env, ...own, ...env }, ...options });
  const ended = once(child, "exit");
  child.log = "";
  child.stdout.resume();
  child.stderr.on("data", (text) => (child.log += text));
  child.stop = () => (child.kill(), ended);
  t.after(child.stop);
  return child;
}

export async function startServer(t, ...flags) {
  const socket = join(scratchFolder(), "admin.sock");
  const server = start(t, "sightline-server", ["--control", socket, ...flags]);
  server.admin = (command) =>
    execFileSync("sightline-server", ["--send", socket, command], { encoding: "utf8" });
  server.status = () => JSON.parse(server.admin("status json"));
  server.player = (name) => server.status().players.find((player) => player.name === name);
  server.entities = () => JSON.parse(server.admin("dump")).entities;
  server.body = (name) => server.entities().find((entity) => entity.name === name);
  server.link = await eventually(() => /in a browser at (\S+)/.exec(server.log)?.[1]);
  return server;
}

export async function startDisplay(t, size = "640x360") {
  const words = ["-displayfd", "3", "-nolisten", "unix", "-noreset", "-screen", "0", `${size}x24`];
  const display = start(t, "Xvfb", words, { stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const [number] = await once(display.stdio[3], "data");
  return `:${String(number).trim()}`;
}

// The screen and the row in focus, from the log of a client that is verbose.
export function placeIn(log) {
  return [...log.matchAll(/screen (\w+ \[.*\])/g)].at(-1)?.[1] ?? "";
}

export async function startWindow(t, ...flags) {
  const env = { DISPLAY: await startDisplay(t) };
  const window = start(t, "sightline", ["--verbose", "--size", "640x360", ...flags], { env });
  const xdotool = (...words) => execFileSync("xdotool", words, { env: { ...process.env, ...env } });
  window.press = (key) => xdotool("key", key);
  window.type = (text) => xdotool("type", "--", text);
  window.reaches = (place) =>
    eventually(() => placeIn(window.log).startsWith(place)).catch(() => {
      throw new Error(`the window is at ${placeIn(window.log)}, not ${place}`);
    });
  return window;
}

export function readQrCode(png) {
  return execFileSync("zbarimg", ["--quiet", "--raw", "-"], { input: png, stdio: "pipe" })
    .toString()
    .trim();
}
