// A worker's life: it starts from a shared module, moves to the full one if it must, and ends on request or a crash.
import { proxy, type Remote, wrap } from 'comlink';
import fullUrl from '../package/wasm/datewright_bg.wasm?url';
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

/** The same core, built once to download quickly, and once to run quickly with nothing left out. */
const MODULES = { compact: compiled(compactUrl), full: compiled(fullUrl) };

type Build = keyof typeof MODULES;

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

interface Call {
  request: (verbs: Remote<Verbs>) => Promise<unknown>;
  resolve: (answer: never) => void;
  reject: (reason: Error) => void;
}

/** Once a worker has run the full build, it is at hand, and all later ones start with it. */
let firstBuild: Build = 'compact';

export class Thread {
  #build: Build;
  #onProgress: (progress: Progress) => void;
  #worker?: Worker;
  #started: Promise<Remote<Verbs>>;
  #pending = new Set<Call>();
  #ending?: Error;

  constructor(wantsSpeed = false, onProgress: (progress: Progress) => void = () => {}) {
    this.#build = wantsSpeed ? 'full' : firstBuild;
    this.#onProgress = onProgress;
    this.#started = this.#start();
  }

  #start(): Promise<Remote<Verbs>> {
    const build = this.#build;
    const started = Promise.all([this.#spawn(), MODULES[build]()]).then(async ([worker, module]) => {
      const verbs = wrap<Verbs>(worker);
      await verbs.start(module, proxy(this.#onProgress));
      if (build === 'full') firstBuild = build;
      return verbs;
    });
    started.catch((error) => this.end(error));
    return started;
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

  get isCompact(): boolean {
    return this.#build === 'compact';
  }

  /** `request` may be made twice: what the compact build cannot answer is asked again of the full one. */
  call<T>(request: (verbs: Remote<Verbs>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#ending) return reject(new DOMException('this result is gone; run the script again', 'AbortError'));
      const call = { request, resolve, reject };
      this.#pending.add(call);
      this.#send(call);
    });
  }

  async #send(call: Call): Promise<void> {
    const started = this.#started;
    try {
      call.resolve((await started.then(call.request)) as never);
    } catch (thrown) {
      const error = thrown as Error;
      if (started !== this.#started) return;
      if (error.name === 'NotSupportedError' && this.isCompact) return this.#moveToFullBuild();
      // After a trap or a stack overflow, the module's memory cannot be trusted.
      if (['RuntimeError', 'RangeError', 'InternalError'].includes(error.name)) this.end(crash(error));
      call.reject(error);
    }
    this.#pending.delete(call);
  }

  #moveToFullBuild(): void {
    this.#worker?.terminate();
    this.#build = 'full';
    this.#started = this.#start();
    for (const call of this.#pending) this.#send(call);
  }

  /** Terminates the worker. Calls that are still waiting fail with `reason`. */
  end(reason: Error = new DOMException('stopped', 'AbortError')): void {
    this.#ending ??= reason;
    this.#worker?.terminate();
    for (const { reject } of this.#pending) reject(reason);
  }
}

function crash(cause: Error): Error {
  const message = `Datewright ran out of memory, or met a bug of its own (${cause.message}); the next run starts afresh`;
  return new Error(message, { cause });
}
