// The entry point for Node, whose `fetch` cannot read the module from disk.
import { readFile } from 'node:fs/promises';
import { generation, type InitOptions, init as instantiate } from './instance.ts';
import { setAsciiDecoder } from './wasm/datewright.js';

export * from './index.ts';

export async function init(options?: InitOptions): Promise<void> {
  if (generation) return;
  const file = new URL('./wasm/datewright_bg.wasm', import.meta.url);
  await instantiate({ wasm: options?.wasm ?? (await WebAssembly.compile(await readFile(file))) });
  // Node's TextDecoder takes a quarter of a large run, where Latin-1 is a plain copy.
  setAsciiDecoder({ decode: (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1') });
}
