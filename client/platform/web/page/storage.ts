// The browser's storage, which a privacy setting may refuse altogether.
import type { Flag, Heap } from "./module";

const PREFIX = "sightline.";

export function recall(forTab: Flag, key: string): string | null {
  try {
    return (forTab ? sessionStorage : localStorage).getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function keep(forTab: Flag, key: string, value: string | null): boolean {
  try {
    const storage = forTab ? sessionStorage : localStorage;
    if (value === null) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

export function storageImports(heap: Heap): WebAssembly.ModuleImports {
  return {
    load: (forTab: Flag, key: number, value: number, capacity: number): boolean =>
      heap.write(recall(forTab, heap.read(key)), value, capacity),
    store: (forTab: Flag, key: number, value: number): boolean =>
      keep(forTab, heap.read(key), value === 0 ? null : heap.read(value)),
  };
}
