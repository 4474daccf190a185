// The entry point for Node, whose `fetch` cannot read the module from disk.
import { readFile } from 'node:fs/promises';
import { generation, type InitOptions, init as instantiate } from './instance.ts';

export * from './index.ts';

export async function init(options?: InitOptions): Promise<void> {
  if (generation) return;
  const file = new URL('./wasm/datewright_bg.wasm', import.meta.url);
  await instantiate({ wasm: options?.wasm ?? (await WebAssembly.compile(await readFile(file))) });
}
