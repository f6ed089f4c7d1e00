import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, openPage, startChromium, withoutDrawing } from "./lib/browsers.js";
import { beNuisance } from "./lib/nuisance.js";
import { eventually, startServer } from "./lib/processes.js";

test("500 idle, slow and garbled connections from its own address keep no browser out", async (t) => {
  const server = await startServer(t, "--bots", "4");
  const browser = await startChromium(t);
  const join = (name) =>
    openPage(t, browser, `${server.link}?name=${name}`, LAPTOP, withoutDrawing);
  await (await join("Early")).reaches("play");
  const { hostname, port } = new URL(server.link);
  await beNuisance(t, hostname, port);
  await (await join("Late")).reaches("play");
  await eventually(() =>
    ["Early", "Late"].every((name) => server.player(name).transport === "webrtc"),
  );
  assert.doesNotMatch(server.log, /left: /);
});
