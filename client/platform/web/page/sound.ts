// Plays the client's clips with Web Audio. A running context wakes two threads for each buffer, even
// a silent one. So the music has long buffers, and the effects' short ones stop in a menu at rest.
import type { Heap } from "./module";

const MUSIC_LATENCY_S = 0.1;

// Chromium falls silent, yet says "running" and ignores resume(), if suspend() overtakes a resume().
class Output {
  private runs = true;
  private resumed = Promise.resolve();

  constructor(readonly context: AudioContext) {}

  setRunning(runs: boolean): void {
    this.runs = runs;
    const suspend = (): Promise<void> | undefined =>
      this.runs ? undefined : this.context.suspend();
    if (runs) this.resumed = this.context.resume().catch(() => undefined);
    else this.resumed.then(suspend).catch(() => undefined);
  }
}

export class Sound {
  private readonly clips = new Map<number, AudioBuffer>();
  private readonly loops = new Map<number, GainNode>();
  private loopsStart: number | undefined;
  private sampleRate = 0;
  private music: Output | undefined;
  private effects: Output | undefined;
  private isResting = false;

  constructor(private readonly heap: Heap) {
    // A browser stays silent until the player has touched the page.
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.unlock());
    document.addEventListener("visibilitychange", () => this.runWhatIsNeeded());
  }

  setResting(isResting: boolean): void {
    if (isResting === this.isResting) return;
    this.isResting = isResting;
    this.runWhatIsNeeded();
  }

  private unlock(): void {
    if (this.sampleRate === 0) return;
    this.music ??= new Output(new AudioContext({ latencyHint: MUSIC_LATENCY_S }));
    this.effects ??= new Output(new AudioContext({ latencyHint: "interactive" }));
    this.isResting = false;
    this.runWhatIsNeeded();
  }

  private runWhatIsNeeded(): void {
    this.music?.setRunning(!document.hidden);
    this.effects?.setRunning(!document.hidden && !this.isResting);
  }

  private loop(clip: number, gain: number): void {
    const music = this.music?.context;
    if (music?.state !== "running") return;
    let node = this.loops.get(clip);
    if (node === undefined) {
      const buffer = this.clips.get(clip) ?? null;
      const source = new AudioBufferSourceNode(music, { buffer, loop: true });
      node = new GainNode(music, { gain: 0 });
      source.connect(node).connect(music.destination);
      source.start((this.loopsStart ??= music.currentTime + 3 * MUSIC_LATENCY_S));
      this.loops.set(clip, node);
    }
    node.gain.setTargetAtTime(gain, music.currentTime, 0.05);
  }

  private play(clip: number, left: number, right: number): void {
    const effects = this.effects?.context;
    // The clip of the key that wakes a menu waits for its context to resume.
    if (effects === undefined || this.music?.context.state !== "running") return;
    const source = new AudioBufferSourceNode(effects, { buffer: this.clips.get(clip) ?? null });
    const ears = new ChannelMergerNode(effects, { numberOfInputs: 2 });
    source.connect(new GainNode(effects, { gain: left })).connect(ears, 0, 0);
    source.connect(new GainNode(effects, { gain: right })).connect(ears, 0, 1);
    ears.connect(effects.destination);
    source.onended = (): void => ears.disconnect();
    source.start();
  }

  imports(): WebAssembly.ModuleImports {
    return {
      open_sound: (rate: number): boolean => {
        this.sampleRate = "AudioContext" in window ? rate : 0;
        return this.sampleRate !== 0;
      },
      load_clip: (clip: number, samples: number, length: number): void => {
        const buffer = new AudioBuffer({ length, sampleRate: this.sampleRate });
        buffer.getChannelData(0).set(new Float32Array(this.heap.memory.buffer, samples, length));
        this.clips.set(clip, buffer);
      },
      loop_clip: this.loop.bind(this),
      play_clip: this.play.bind(this),
    };
  }
}
