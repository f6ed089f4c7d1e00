// The second module, which runs the lesson's match in this page. It is fetched only when asked for.
import { Heap, load } from "./module";

// What server/lesson/main.c exports.
interface Exports {
  buffer(size: number): number;
  start(nowMs: number): void;
  receive(): void;
  advance(nowMs: number): void;
  stop(): void;
}

export class Lesson {
  onFrame: (frame: ArrayBuffer) => void = () => undefined;

  constructor(
    private readonly exports: Exports,
    private readonly heap: Heap,
    private readonly map: Uint8Array,
  ) {}

  private give(bytes: Uint8Array): void {
    const at = this.exports.buffer(bytes.length);
    this.heap.bytes(at, bytes.length).set(bytes);
  }

  start(onFrame: (frame: ArrayBuffer) => void): void {
    this.onFrame = onFrame;
    this.give(this.map);
    this.exports.start(performance.now());
  }

  receive(frame: Uint8Array): void {
    this.give(frame);
    this.exports.receive();
  }

  advance(): void {
    this.exports.advance(performance.now());
  }

  stop(): void {
    this.exports.stop();
  }
}

export class LessonLoader {
  lesson: Lesson | undefined;
  private state: "idle" | "loading" | "settled" = "idle";

  constructor(private readonly build: string) {}

  // The first call starts the download, as does the first after a failure has been reported.
  isSettled(): boolean {
    if (this.state === "idle") {
      this.state = "loading";
      void this.fetch()
        .catch((cause: unknown) => console.error(cause))
        .finally(() => (this.state = "settled"));
    } else if (this.state === "settled") {
      if (this.lesson === undefined) this.state = "idle";
      return true;
    }
    return false;
  }

  private async fetch(): Promise<void> {
    const heap = new Heap();
    const send = (header: number, body: number, size: number): void => {
      const frame = new Uint8Array(1 + size);
      frame[0] = header;
      frame.set(heap.bytes(body, size), 1);
      this.lesson?.onFrame(frame.buffer);
    };
    const [exports, map] = await Promise.all([
      load<Exports>(`${this.build}/lesson.wasm`, heap, { send }),
      fetch("lesson.map").then((response) => response.arrayBuffer()),
    ]);
    this.lesson = new Lesson(exports, heap, new Uint8Array(map));
  }
}
