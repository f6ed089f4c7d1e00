// Runs the client's frames. It asks for each one, so a menu at rest lets the browser sleep.
import type { Game } from "./module";
import { watchGamepads } from "./pointer";
import type { Screen } from "./screen";

// A hidden tab gets no animation frames and only a timer a second, but every message wakes it.
const UNSEEN_FRAME_MS = 100;
const TIMER_MS = 500;

// Gamepads send no events, so one that is connected is read even at rest.
const GAMEPAD_MS = 33;

export class Frames {
  private client: { game: Game; screen: Screen; pollGamepads(): void } | undefined;
  private isRequested = false;
  private lastMs = 0;

  constructor(
    private readonly onFailure: (cause: unknown) => void,
    private readonly afterFrame: (isResting: boolean) => void,
  ) {}

  run(game: Game, screen: Screen): void {
    this.client = { game, screen, pollGamepads: watchGamepads(game) };
    this.request();
    setInterval(() => this.keepUp(), TIMER_MS);
    const pollAtRest = (): void => {
      if (!this.isRequested) this.client?.pollGamepads();
    };
    addEventListener("gamepadconnected", () => setInterval(pollAtRest, GAMEPAD_MS), { once: true });
    document.addEventListener("visibilitychange", () => {
      game.focus_lost();
      // What has arrived since the last frame would wait for an animation frame that never comes.
      if (document.hidden) this.play(false);
    });
  }

  request(): void {
    if (this.isRequested) return;
    this.isRequested = true;
    requestAnimationFrame(() => {
      this.isRequested = false;
      if (this.client?.screen.fit()) this.client.game.exposed();
      this.client?.pollGamepads();
      this.play(true);
    });
  }

  // A hidden tab's next timer may be long in coming, and a ping on the stream is not repeated.
  noteArrival(isByStream: boolean): void {
    if (isByStream && document.hidden) this.play(false);
    else this.keepUp();
  }

  private keepUp(): void {
    if (performance.now() - this.lastMs >= UNSEEN_FRAME_MS) this.play(false);
  }

  private play(visible: boolean): void {
    try {
      this.lastMs = performance.now();
      this.client?.game.frame(this.lastMs, visible);
      this.afterFrame(!this.isRequested);
    } catch (cause) {
      this.client = undefined;
      this.onFailure(cause);
    }
  }
}
