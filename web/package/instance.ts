// The WebAssembly instance: loading it, and replacing it after a crash.
import instantiate, * as core from './wasm/datewright.js';

export interface InitOptions {
  /** The WebAssembly module or its address, if it is not where the package keeps it. */
  wasm?: string | URL | Response | BufferSource | WebAssembly.Module;
}

/** The core ran out of memory, or met a bug. */
export class Crash extends Error {}

/** 0 before `init`, and one more after each crash. What the core made in an earlier one is gone. */
export let generation = 0;

/** Loads the WebAssembly module. Call it before anything else; further calls do nothing. */
export async function init(options?: InitOptions): Promise<void> {
  const wasm = options?.wasm;
  // The other way looks at `Response`, which makes Node load its whole HTTP client.
  if (wasm instanceof WebAssembly.Module) core.initSync({ module: wasm });
  else await instantiate(wasm ? { module_or_path: wasm } : undefined);
  generation ||= 1;
}

export function expectText(name: string, value: unknown): void {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string`);
}

/** Calls into the core. After a trap its memory cannot be trusted, so the next call gets a new instance. */
export function guarded<T>(call: () => T): T {
  if (!generation) throw new Error('call `await init()` first');
  try {
    return call();
  } catch (cause) {
    // The last two are how V8 and Firefox say that the stack is full.
    if (!['RuntimeError', 'RangeError', 'InternalError'].includes((cause as Error).name)) throw cause;
    const bug = core.lastPanic();
    core.__wbg_reset_state();
    generation++;
    throw new Crash(bug ? `Datewright met a bug of its own: ${bug}` : 'Datewright ran out of memory', { cause });
  }
}
