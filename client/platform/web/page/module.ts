// Loads a WebAssembly module of ours, and moves bytes and text in and out of it.

// C's bool, as it crosses in either direction.
export type Flag = boolean | number;

// What client/platform/web/main.c exports.
export interface Game {
  text_buffer(index: number): number;
  start(nowMs: number, joins: Flag, spectate: Flag, autopilot: Flag, verbose: Flag): void;
  frame(nowMs: number, visible: Flag): void;
  key(code: number, symbol: number, down: Flag, repeat: Flag, modifiers: number): void;
  text(): void;
  mouse_motion(x: number, y: number, down: Flag): void;
  mouse_button(x: number, y: number, button: number, down: Flag): void;
  wheel(notches: number): void;
  touch(x: number, y: number, finger: number, down: Flag, moved: Flag): void;
  pad_button(index: number, amount: number): void;
  pad_axis(index: number, tilt: number): void;
  pad_removed(): void;
  focus_lost(): void;
  exposed(): void;
}

export const TEXT_BUFFER_BYTES = 1024;

const WASI_UNSUPPORTED = 52;
const decoder = new TextDecoder();
const encoder = new TextEncoder();

// A module's memory. Growth moves it, so no view of it may be kept.
export class Heap {
  memory = new WebAssembly.Memory({ initial: 0 });

  bytes(at: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, at, size);
  }

  view(): DataView {
    return new DataView(this.memory.buffer);
  }

  // With no length, up to its terminator.
  read(at: number, length = new Uint8Array(this.memory.buffer, at).indexOf(0)): string {
    return decoder.decode(this.bytes(at, length));
  }

  // Cuts it to fit. Returns whether there was any text.
  write(text: string | null | undefined, at: number, capacity: number): boolean {
    const target = this.bytes(at, capacity);
    target[encoder.encodeInto(text ?? "", target.subarray(0, -1)).written] = 0;
    return typeof text === "string";
  }
}

// The C library asks for random bytes, and prints why it aborts.
function systemCalls(heap: Heap): WebAssembly.ModuleImports {
  return {
    random_get(at: number, size: number): number {
      crypto.getRandomValues(heap.bytes(at, size));
      return 0;
    },
    fd_write(_file: number, pieces: number, count: number, written: number): number {
      const view = heap.view();
      let text = "";
      let total = 0;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        const size = view.getUint32(at + 4, true);
        text += heap.read(view.getUint32(at, true), size);
        total += size;
      }
      console.error(text);
      view.setUint32(written, total, true);
      return 0;
    },
  };
}

export async function load<Exports>(
  url: string,
  heap: Heap,
  page: WebAssembly.ModuleImports,
): Promise<Exports> {
  const module = await WebAssembly.compileStreaming(fetch(url)).catch((cause: unknown) => {
    throw new Error(`it needs Safari 16, Chrome 97, Firefox 102 or later (${String(cause)})`);
  });
  const imports = { page, env: {}, wasi_snapshot_preview1: systemCalls(heap) };
  const spaces: Record<string, WebAssembly.ModuleImports> = imports;
  for (const wanted of WebAssembly.Module.imports(module)) {
    const space = (spaces[wanted.module] ??= {});
    space[wanted.name] ??= (): number => {
      if (space === imports.wasi_snapshot_preview1) return WASI_UNSUPPORTED;
      throw new Error(`a page has no ${wanted.name}`);
    };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  heap.memory = exports.memory as WebAssembly.Memory;
  (exports._initialize as () => void)();
  return exports as Exports;
}
