// The entry point for Node, whose `fetch` cannot read the module from disk.
import { readFile } from 'node:fs/promises';
import { init as initFrom, type WasmSource } from './index.ts';

export * from './index.ts';

export async function init(source?: WasmSource): Promise<void> {
  await initFrom(source ?? (await readFile(new URL('./wasm/datewright_bg.wasm', import.meta.url))));
}
