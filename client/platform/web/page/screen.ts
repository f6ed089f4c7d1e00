// The canvas's size, the pointer's look, and full screen.
import type { Flag } from "./module";

// More costs a phone fill rate, and shows nobody anything.
const PIXEL_RATIO_MAX = 2;

export const touchScreen = matchMedia("(pointer: coarse)");

export class Screen {
  private width = 1;
  private height = 1;
  private wantsFullscreen = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    onResize: () => void,
  ) {
    const frame = canvas.parentElement;
    const viewport = window.visualViewport;
    viewport?.addEventListener("resize", () => {
      frame?.style.setProperty("height", `${viewport.height}px`);
      scrollTo(0, 0);
    });
    new ResizeObserver(() => {
      this.measure();
      onResize();
    }).observe(canvas);
    this.measure();
    this.fit();
  }

  private measure(): void {
    this.width = Math.max(this.canvas.clientWidth, 1);
    this.height = Math.max(this.canvas.clientHeight, 1);
  }

  // Call it just before a frame. True if it resized, which clears the picture.
  fit(): boolean {
    const ratio = Math.min(devicePixelRatio, PIXEL_RATIO_MAX);
    const width = Math.round(this.width * ratio);
    const height = Math.round(this.height * ratio);
    if (this.canvas.width === width && this.canvas.height === height) return false;
    this.canvas.width = width;
    this.canvas.height = height;
    return true;
  }

  // A browser grants it only during a click or a key, and an iPhone never.
  private setFullscreen(on: boolean): void {
    if (on !== this.wantsFullscreen && document.fullscreenEnabled) {
      const change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
      change.catch(() => undefined);
    }
    this.wantsFullscreen = on;
  }

  imports(): WebAssembly.ModuleImports {
    return {
      width: (inPixels: Flag): number => (inPixels ? this.canvas.width : this.width),
      height: (inPixels: Flag): number => (inPixels ? this.canvas.height : this.height),
      has_touch_screen: (): boolean => touchScreen.matches,
      set_fullscreen: (on: Flag): void => this.setFullscreen(Boolean(on)),
      show_pointer: (shown: Flag): void =>
        this.canvas.style.setProperty("cursor", shown ? "" : "none"),
    };
  }
}
