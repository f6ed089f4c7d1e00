// Plays the client's clips with Web Audio.
import type { Heap } from "./module";

export function soundImports(heap: Heap): WebAssembly.ModuleImports {
  const clips = new Map<number, AudioBuffer>();
  const loops = new Map<number, GainNode>();
  let loopsStart: number | undefined;
  let sampleRate = 0;
  let context: AudioContext | undefined;

  // A browser stays silent until the player has touched the page.
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => {
      if (sampleRate === 0) return;
      context ??= new AudioContext({ latencyHint: "interactive" });
      if (context.state !== "running") context.resume().catch(() => undefined);
    });
  }

  // Even silence costs a running context a wake-up every few milliseconds.
  document.addEventListener("visibilitychange", () => {
    (document.hidden ? context?.suspend() : context?.resume())?.catch(() => undefined);
  });

  return {
    open_sound(rate: number): boolean {
      sampleRate = "AudioContext" in window ? rate : 0;
      return sampleRate !== 0;
    },
    load_clip(clip: number, samples: number, length: number): void {
      const buffer = new AudioBuffer({ length, sampleRate });
      buffer.getChannelData(0).set(new Float32Array(heap.memory.buffer, samples, length));
      clips.set(clip, buffer);
    },
    loop_clip(clip: number, gain: number): void {
      if (context?.state !== "running") return;
      let node = loops.get(clip);
      if (node === undefined) {
        const buffer = clips.get(clip) ?? null;
        const source = new AudioBufferSourceNode(context, { buffer, loop: true });
        node = new GainNode(context, { gain: 0 });
        source.connect(node).connect(context.destination);
        source.start((loopsStart ??= context.currentTime + 0.1));
        loops.set(clip, node);
      }
      node.gain.setTargetAtTime(gain, context.currentTime, 0.05);
    },

    play_clip(clip: number, left: number, right: number): void {
      if (context?.state !== "running") return;
      const source = new AudioBufferSourceNode(context, { buffer: clips.get(clip) ?? null });
      const ears = new ChannelMergerNode(context, { numberOfInputs: 2 });
      source.connect(new GainNode(context, { gain: left })).connect(ears, 0, 0);
      source.connect(new GainNode(context, { gain: right })).connect(ears, 0, 1);
      ears.connect(context.destination);
      source.onended = (): void => ears.disconnect();
      source.start();
    },
  };
}
