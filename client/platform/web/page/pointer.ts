// The mouse, fingers and gamepads.
import type { Keyboard } from "./keyboard";
import type { Game } from "./module";

// A trackpad scrolls in many small steps, which add up to a notch.
const NOTCH_PX = 50;

function placeOf(canvas: HTMLCanvasElement, event: MouseEvent): [number, number] {
  const box = canvas.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

export function listenToPointers(canvas: HTMLCanvasElement, game: Game, keyboard: Keyboard): void {
  const fingers = new Set<number>();
  const onPointer = (event: PointerEvent): void => {
    const [x, y] = placeOf(canvas, event);
    const id = event.pointerId;
    if (event.pointerType === "mouse") {
      if (event.type === "pointermove") game.mouse_motion(x, y, event.buttons & 1);
    } else if (event.type === "pointerdown") {
      fingers.add(id);
      game.touch(x, y, id, true, false);
    } else if (event.type === "pointermove") {
      if (fingers.has(id)) game.touch(x, y, id, true, true);
    } else if (fingers.delete(id)) {
      if (event.type === "pointercancel") game.focus_lost();
      else game.touch(x, y, id, false, false);
    }
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, onPointer);
  }

  // Pointer events tell of only the first of two buttons that are down together.
  for (const type of ["mousedown", "mouseup"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      game.mouse_button(...placeOf(canvas, event), event.button + 1, type === "mousedown");
      keyboard.focus(false);
    });
  }

  let scrolled = 0;
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    scrolled +=
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * NOTCH_PX;
    if (Math.abs(scrolled) >= NOTCH_PX) {
      game.wheel(-Math.sign(scrolled));
      scrolled = 0;
    }
  };
  addEventListener("wheel", onWheel, { passive: false });

  // These would scroll, zoom, open a menu, or follow each tap with a false click.
  for (const type of ["touchstart", "touchmove", "touchend", "gesturestart", "contextmenu"]) {
    addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }
  addEventListener("touchend", () => keyboard.focus(true));
  addEventListener("blur", () => game.focus_lost());
  addEventListener("gamepaddisconnected", () => game.pad_removed());
}

// Returns what to call once a frame, since gamepads send no events.
export function watchGamepads(game: Game): () => void {
  const told = new Map<string, number>();
  const hasChanged = (key: string, value: number): boolean => {
    const changed = value !== (told.get(key) ?? 0);
    told.set(key, value);
    return changed;
  };
  return () => {
    for (const pad of "getGamepads" in navigator ? navigator.getGamepads() : []) {
      pad?.buttons.forEach(({ value }, i) => {
        if (hasChanged(`${pad.index} button ${i}`, value)) game.pad_button(i, value);
      });
      pad?.axes.forEach((tilt, i) => {
        if (hasChanged(`${pad.index} axis ${i}`, tilt)) game.pad_axis(i, tilt);
      });
    }
  };
}
