// Keys by their place, and text through a hidden field, which brings dead keys, input methods,
// pasting and the on-screen keyboard with it.
import { type Game, type Heap, TEXT_BUFFER_BYTES } from "./module";
import { keep, recall } from "./storage";

// TextInput, of platform.h.
const [OFF, READY, , SECRET] = [0, 1, 2, 3] as const;

// The field always holds these, so that an on-screen Backspace has something to delete.
const PADDING = "        ";

// Runs of the USB keyboard page, each by its first number.
const USAGES: [number, string][] = [
  [4, Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ", (letter) => `Key${letter}`).join(" ")],
  [30, Array.from("1234567890", (digit) => `Digit${digit}`).join(" ")],
  [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"],
  [51, "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4"],
  [63, "F6 F7 F8 F9 F10"], // F5, F11 and F12 stay the browser's.
  [73, "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp NumLock"],
  [84, "NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"],
  [89, Array.from("1234567890", (digit) => `Numpad${digit}`).join(" ")],
  [99, "NumpadDecimal IntlBackslash ContextMenu"],
  [224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"],
];

const usageOf = new Map(
  USAGES.flatMap(([first, codes]) => codes.split(" ").map((code, i) => [code, first + i] as const)),
);

const BACKSPACE = usageOf.get("Backspace") ?? 0;

function isCharacter(key: string): boolean {
  return Array.from(key).length === 1;
}

export class Keyboard {
  private wanted: number = OFF;
  private typed = PADDING;
  private byTouch: boolean;

  constructor(
    private readonly field: HTMLInputElement,
    private readonly heap: Heap,
    byTouch: boolean,
  ) {
    this.byTouch = byTouch;
    field.value = PADDING;
  }

  imports(): WebAssembly.ModuleImports {
    return {
      set_text_input: (wanted: number): void => {
        if (wanted === this.wanted) return;
        this.wanted = wanted;
        this.field.type = wanted === SECRET ? "password" : "text";
        this.reset();
        this.focus();
      },
      // A plain HTTP page may not ask for the layout, so labels are learnt as keys are pressed.
      key_label: (usage: number, label: number, capacity: number): boolean =>
        this.heap.write(this.labelOf(usage), label, capacity),
    };
  }

  private readonly labels = new Map<number, string | null>();

  private labelOf(usage: number): string | null {
    if (!this.labels.has(usage)) this.labels.set(usage, recall(false, `key.${usage}`));
    return this.labels.get(usage) ?? null;
  }

  private learn(usage: number, event: KeyboardEvent): void {
    const label = event.key.toUpperCase();
    const plain = !event.shiftKey && !event.altKey && !event.ctrlKey;
    if (plain && /^\p{L}$/u.test(label) && this.labelOf(usage) !== label) {
      this.labels.set(usage, label);
      keep(false, `key.${usage}`, label);
    }
  }

  // A phone opens its keyboard only from within a touch, so call it after each.
  focus(byTouch = this.byTouch): void {
    this.byTouch = byTouch;
    if (this.wanted > (byTouch ? READY : OFF)) this.field.focus({ preventScroll: true });
    else this.field.blur();
  }

  private reset(): void {
    this.field.value = this.typed = PADDING;
    this.field.setSelectionRange(PADDING.length, PADDING.length);
  }

  // An input method rewrites the end of the field, so the client is sent the difference.
  private takeText(game: Game, composing: boolean): void {
    const before = Array.from(this.typed);
    const now = Array.from(this.field.value);
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    this.typed = this.field.value;
    if (!composing) this.reset();
    for (let i = same; i < before.length; i++) game.key(0, BACKSPACE, true, false, 0);
    if (same < now.length) {
      this.heap.write(now.slice(same).join(""), game.text_buffer(0), TEXT_BUFFER_BYTES);
      game.text();
    }
  }

  private takeKey(game: Game, event: KeyboardEvent, down: boolean): void {
    const usage = usageOf.get(event.code) ?? 0;
    const name = isCharacter(event.key) ? `Key${event.key.toUpperCase()}` : event.key;
    const symbol = usageOf.get(name) ?? usage;
    if (symbol === 0 || (event.isComposing && event.key !== "Enter")) return;
    const command = event.ctrlKey || event.metaKey;
    const types = this.wanted !== OFF && (isCharacter(event.key) || event.key === "Dead");
    // An iPhone's on-screen keys have codes too, and are no sign of a real keyboard.
    if (types && this.byTouch && this.wanted > READY) return;
    if (types && down && this.byTouch && usage !== 0) this.focus(false);
    if (!types && !(command && isCharacter(event.key))) event.preventDefault();
    if (down && usage !== 0) this.learn(usage, event);
    const modifiers = Number(event.shiftKey) + 2 * Number(event.altKey) + 4 * Number(command);
    game.key(usage, symbol, down, event.repeat, modifiers);
  }

  listen(game: Game): void {
    addEventListener("keydown", (event) => this.takeKey(game, event, true));
    addEventListener("keyup", (event) => this.takeKey(game, event, false));
    this.field.addEventListener("input", (event) => {
      this.takeText(game, event instanceof InputEvent && event.isComposing);
    });
    this.field.addEventListener("compositionend", () => this.takeText(game, false));
  }
}
