// One worker's life: it starts from the shared module, and ends on request or when the core crashes.
import { proxy, type Remote, wrap } from 'comlink';
import fastUrl from '../package/wasm/datewright_bg.wasm?url';
import compactUrl from '../package/wasm/datewright_compact.wasm?url';
import type { Progress, Verbs } from './worker.ts';
import workerUrl from './worker.ts?worker&url';

const LOAD_FAILED = 'Datewright could not be loaded; check the connection and reload the page';

/** Loads something for all workers to share. After a failure, the next worker tries again. */
function shared<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((cause) => {
      loading = undefined;
      throw new Error(LOAD_FAILED, { cause });
    }));
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(url, import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

// Not compileStreaming, which refuses hosts that do not know the type of a .wasm file.
const compiled = (url: string) => shared(async () => WebAssembly.compile(await download(url)));

/** The same core, built once to download quickly and once to run quickly. */
const MODULES = { compact: compiled(compactUrl), fast: compiled(fastUrl) };

export type Build = keyof typeof MODULES;

/** A worker's script must come from the page's origin, so an embed on another site runs a copy. */
const script = shared(async () => {
  const url = new URL(workerUrl, import.meta.url);
  if (url.origin === location.origin) return url.href;
  return URL.createObjectURL(new Blob([await download(workerUrl)], { type: 'text/javascript' }));
});

/** Whether a call failed only because it was stopped, or its result was replaced by a later one. */
export const isAbort = (error: unknown): boolean => (error as Error).name === 'AbortError';

/** For `.catch` on calls whose answer nobody needs once they are stopped. */
export function ignoreAbort(error: unknown): undefined {
  if (!isAbort(error)) throw error;
}

export class Thread {
  readonly build: Build;
  #worker?: Worker;
  #started: Promise<Remote<Verbs>>;
  #pending = new Set<(reason: Error) => void>();
  #ending?: Error;

  constructor(build: Build, onProgress: (progress: Progress) => void = () => {}) {
    this.build = build;
    this.#started = Promise.all([this.#spawn(), MODULES[build]()]).then(async ([worker, module]) => {
      const verbs = wrap<Verbs>(worker);
      await verbs.start(module, proxy(onProgress));
      return verbs;
    });
    this.#started.catch((error) => this.end(error));
  }

  async #spawn(): Promise<Worker> {
    const url = await script();
    if (this.#ending) throw this.#ending;
    this.#worker = new Worker(url, { type: 'module' });
    this.#worker.onerror = () => this.end(new Error(LOAD_FAILED));
    return this.#worker;
  }

  get ended(): boolean {
    return this.#ending !== undefined;
  }

  call<T>(request: (verbs: Remote<Verbs>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#ending) return reject(new DOMException('this result is gone; run the script again', 'AbortError'));
      this.#pending.add(reject);
      this.#started
        .then(request)
        .then(resolve, (error: Error) => {
          // After a trap or a stack overflow, the module's memory cannot be trusted.
          if (['RuntimeError', 'RangeError', 'InternalError'].includes(error.name)) this.end(crash(error));
          reject(error);
        })
        .finally(() => this.#pending.delete(reject));
    });
  }

  /** Terminates the worker. Calls that are still waiting fail with `reason`. */
  end(reason: Error = new DOMException('stopped', 'AbortError')): void {
    this.#ending ??= reason;
    this.#worker?.terminate();
    for (const reject of this.#pending) reject(reason);
  }
}

function crash(cause: Error): Error {
  const message = `Datewright ran out of memory, or met a bug of its own (${cause.message}); the next run starts afresh`;
  return new Error(message, { cause });
}
