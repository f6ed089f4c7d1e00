// wasi.js PROGRAM.wasm FILE: runs the program, with that one file's folder to read.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

// Node crashes if it collects garbage inside one of WASI's fast calls.
setFlagsFromString("--no-turbo-fast-api-calls");

const [program, file] = process.argv.slice(2);
const preopens = { [dirname(file)]: dirname(file) };
const wasi = new WASI({ version: "preview1", args: [program, file], preopens, returnOnExit: true });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(program), imports);
process.exitCode = wasi.start(instance);
