// Runs scripts, one at a time, on a worker that can be stopped.
import { Result } from './result.ts';
import { Thread } from './thread.ts';
import type { ScriptProblem, Session, Settings, Sniff } from './types.ts';
import type { KeyedInputs, Progress, RunRequest, SessionVerb } from './worker.ts';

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

/** Below this, the full build of the core saves less time than its download takes. */
const LARGE_BYTES = 2 ** 20;

const ids = new WeakMap<Blob, number>();
let lastId = 0;

function keyed({ data, files }: Job): KeyedInputs {
  const inputs = [data, ...files];
  for (const input of inputs) if (!ids.has(input)) ids.set(input, ++lastId);
  return { key: inputs.map((input) => ids.get(input)).join(), data, files };
}

async function runOn(thread: Thread, job: Job, slot: RunRequest['slot']): Promise<Outcome> {
  const { script, settings } = job;
  const request = { id: ++lastId, inputs: keyed(job), script, settings, clock: new Date().toISOString(), slot };
  const { problems, finished } = await thread.call((verbs) => verbs.run(request));
  return { problems, result: finished && new Result(thread, job, request, finished) };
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
      return await runOn(thread, job, 'run');
    } finally {
      if (this.#busy === thread) this.#busy = undefined;
    }
  }

  /** Runs another script, and leaves the last run's result readable. */
  preview(job: Job): Promise<Outcome> {
    return runOn(this.#idleThread(job), job, 'preview');
  }

  /** A question about the job's data that needs no run. */
  ask<Verb extends SessionVerb>(job: Job, verb: Verb, ...args: Parameters<Session[Verb]>) {
    const answer = this.#idleThread(job).call((verbs) => verbs.askOfData(keyed(job), verb, args));
    return answer as Promise<ReturnType<Session[Verb]>>;
  }

  sniff(job: Job): Promise<Sniff> {
    return this.ask(job, 'sniff', job.script);
  }

  /** Terminates the worker, which frees its memory and every result. The next call starts another. */
  stop(): void {
    this.#thread?.end();
    this.#busy = undefined;
  }

  #idleThread({ data, files }: Job): Thread {
    const large = files.reduce((bytes, file) => bytes + file.size, data.size) > LARGE_BYTES;
    if (this.#busy || (large && this.#thread?.isCompact)) this.stop();
    if (!this.#thread || this.#thread.ended) this.#thread = new Thread(large, this.#onProgress);
    return this.#thread;
  }
}
