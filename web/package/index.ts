import instantiate from './wasm/datewright.js';

/** Where the WebAssembly module is, or the module itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** Loads the WebAssembly module. Call it once, before anything else. */
export async function init(source?: WasmSource): Promise<void> {
  await instantiate({ module_or_path: source as WasmSource });
}
