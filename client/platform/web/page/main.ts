// Starts the client in the page.
import { Frames } from "./frames";
import { textImports, triangleImports } from "./graphics";
import { Keyboard } from "./keyboard";
import { type Game, Heap, load, TEXT_BUFFER_BYTES } from "./module";
import { networkImports } from "./network";
import { listenToPointers } from "./pointer";
import { Screen, touchScreen } from "./screen";
import { Sound } from "./sound";
import { keep, recall, storageImports } from "./storage";

const NO_WEBGL =
  "Sightline needs WebGL2, which this browser lacks or has switched off. " +
  "Try a current Chrome, Edge, Firefox or Safari, with hardware acceleration on.";

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] {
  const found = document.querySelector(tag);
  if (found === null) throw new Error(`the page has no ${tag}`);
  return found;
}

const build = document.querySelector<HTMLMetaElement>("meta[name=build]")?.content ?? "";
const query = new URLSearchParams(location.search);

function tell(text: string): void {
  element("p").textContent = text;
  element("p").hidden = text === "";
}

// It reloads only once for each build, in case a cache keeps giving it the old page.
function isCurrent(serversBuild: string): boolean {
  if (serversBuild === build) return true;
  if (recall(true, "reloaded_for") !== serversBuild && keep(true, "reloaded_for", serversBuild)) {
    keep(true, "rejoin", "true");
    location.reload();
  } else {
    tell("This page is older than the server. Reload it.");
  }
  return false;
}

// The password leaves the address bar, where a passer-by or the history would show it.
function takePassword(): string {
  const given = /^#password=(.*)/.exec(location.hash)?.[1];
  if (given !== undefined) {
    keep(true, "link.password", given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  const linked = (given ?? recall(true, "link.password") ?? "").replace(/\+/g, "%2B");
  const kept = given === undefined ? recall(true, "match.password") : null;
  return kept ?? new URLSearchParams(`p=${linked.replace(/&/g, "%26")}`).get("p") ?? "";
}

function start(game: Game, heap: Heap): void {
  const keptName = recall(true, "match.name");
  const name = query.get("name") ?? (keptName === recall(false, "name") ? null : keptName);
  const spectate = query.has("spectate") || recall(true, "match.spectate") !== null;
  const autopilot = query.has("autopilot");
  const returns = keptName !== null || recall(true, "rejoin") !== null;
  keep(true, "rejoin", null);
  heap.write(name, game.text_buffer(0), TEXT_BUFFER_BYTES);
  heap.write(takePassword(), game.text_buffer(1), TEXT_BUFFER_BYTES);
  const joins = returns || name !== null || spectate || autopilot;
  game.start(performance.now(), joins, spectate, autopilot, query.has("verbose"));
}

function fail(cause: unknown): void {
  console.error(cause);
  tell(`Sightline has stopped: ${String(cause)}. Reload the page to take your seat again.`);
}

async function main(): Promise<void> {
  const canvas = element("canvas");
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (gl === null) return tell(NO_WEBGL);
  // The atlas is lost with the context, and a reload keeps the seat.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => location.reload());

  const heap = new Heap();
  const sound = new Sound(heap);
  const frames = new Frames(fail, (isResting) => sound.setResting(isResting));
  const screen = new Screen(canvas, () => frames.request());
  const keyboard = new Keyboard(element("input"), heap, touchScreen.matches);
  const game = await load<Game>(`${build}/game.wasm`, heap, {
    log: (level: number, line: number): void =>
      console[(["info", "warn", "error"] as const)[level] ?? "error"](heap.read(line)),
    request_frame: (): void => frames.request(),
    is_hidden: (): boolean => document.hidden,
    ...screen.imports(),
    ...keyboard.imports(),
    ...triangleImports(gl, heap),
    ...textImports(heap),
    ...sound.imports(),
    ...storageImports(heap),
    ...networkImports(heap, {
      triesWebRtc: query.get("transport") !== "websocket",
      build,
      onGreeting: isCurrent,
      onArrival: (isByStream) => frames.noteArrival(isByStream),
    }),
  });
  start(game, heap);
  keyboard.listen(game);
  listenToPointers(canvas, game, keyboard);
  frames.run(game, screen);
  tell("");
}

main().catch(fail);
