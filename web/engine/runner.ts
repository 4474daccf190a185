// Runs scripts, one at a time, on a worker that can be stopped.
import { Result } from './result.ts';
import { Thread } from './thread.ts';
import type { ScriptProblem, Settings, Sniff, Suggestion } from './types.ts';
import type { KeyedInputs, Progress } from './worker.ts';

export interface Job {
  script: string;
  settings: Settings;
  /** Pass the same Blob for the same data, and it is read only once. */
  data: Blob;
  files: File[];
}

export interface Outcome {
  problems: ScriptProblem[];
  /** Absent when the script could not start. The last result then stays readable, unless the data changed. */
  result?: Result;
}

/** Below this, the fast build of the core saves less time than its download takes. */
const LARGE_BYTES = 2 ** 20;

const ids = new WeakMap<Blob, number>();
let lastId = 0;

function keyed({ data, files }: Job): KeyedInputs {
  const inputs = [data, ...files];
  for (const input of inputs) if (!ids.has(input)) ids.set(input, ++lastId);
  return { key: inputs.map((input) => ids.get(input)).join(), data, files };
}

export class Runner {
  #thread?: Thread;
  #busy?: Thread;
  #onProgress?: (progress: Progress) => void;

  constructor(onProgress?: (progress: Progress) => void) {
    this.#onProgress = onProgress;
  }

  /** Ends a run that is still going. Fails with an AbortError if it is ended in turn. */
  async run(job: Job): Promise<Outcome> {
    const thread = this.#idleThread(job);
    this.#busy = thread;
    try {
      const { problems, finished } = await thread.call((verbs) => verbs.run(keyed(job), job.script, job.settings));
      return { problems, result: finished && new Result(thread, job, finished) };
    } finally {
      if (this.#busy === thread) this.#busy = undefined;
    }
  }

  sniff(job: Job): Promise<Sniff> {
    return this.#idleThread(job).call((verbs) => verbs.sniff(keyed(job), job.script));
  }

  suggest(job: Job): Promise<Suggestion[]> {
    return this.#idleThread(job).call((verbs) => verbs.suggest(keyed(job), job.settings));
  }

  /** Terminates the worker, which frees its memory and every result. The next call starts another. */
  stop(): void {
    this.#thread?.end();
    this.#busy = undefined;
  }

  #idleThread({ data, files }: Job): Thread {
    const large = files.reduce((bytes, file) => bytes + file.size, data.size) > LARGE_BYTES;
    if (this.#busy || (large && this.#thread?.build === 'compact')) this.stop();
    if (!this.#thread || this.#thread.ended) this.#thread = new Thread(large ? 'fast' : 'compact', this.#onProgress);
    return this.#thread;
  }
}
