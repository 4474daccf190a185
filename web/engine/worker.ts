// Runs the core off the main thread. Every verb is synchronous, so calls are answered in the order they were made.
import { expose } from 'comlink';
import * as core from '../package/wasm/datewright.js';
import type { Row, Run, ScriptProblem, Settings, TableInfo } from './types.ts';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const FIRST_ROWS = 80;
const PROGRESS_INTERVAL_MS = 100;

export interface Progress {
  step: string;
  done: number;
  total: number;
}

/** Files lose their identity on the way to a worker, so `key` tells whether these are the ones already loaded. */
export interface KeyedInputs {
  key: string;
  data: Blob;
  files: File[];
}

/** All that decides a run, so that a worker which takes over from another can make the same one. */
export interface RunRequest {
  /** A later run has a higher one. */
  id: number;
  inputs: KeyedInputs;
  script: string;
  settings: Settings;
  /** The time, unless the settings pin it. */
  clock: string;
  /** A preview is kept beside the last run, and replaces only the last preview. */
  slot: 'run' | 'preview';
}

export interface TableHead {
  info: TableInfo;
  firstRows: Row[];
}

export interface Reply {
  problems: ScriptProblem[];
  /** Absent when the script has errors that kept it from starting. */
  finished?: { run: Run; head?: TableHead };
}

export type Core = typeof core;
export type AssistVerb = Exclude<keyof Core, 'default' | 'initSync' | 'Session' | 'Formatter' | 'ReadColumn'>;
export type SessionVerb = Extract<keyof core.Session, string>;
export type BytesVerb = 'output' | 'rejects' | 'writtenFile';

let loaded: { key: string; session: core.Session; run?: number; preview?: number } | undefined;
const latestIds = { run: 0, preview: 0 };
let onProgress: (progress: Progress) => void;
let isOutgrown = false;

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** A Blob crosses to the page without a copy on the main thread. */
const blobOf = (bytes: Uint8Array<ArrayBuffer>) => new Blob([bytes], { type: 'text/plain' });

function load({ key, data, files }: KeyedInputs): NonNullable<typeof loaded> {
  if (loaded?.key === key) return loaded;
  loaded?.session.free();
  loaded = { key: '', session: new core.Session() };
  loaded.session.setData(bytesOf(data));
  for (const file of files) loaded.session.setFile(file.name, bytesOf(file));
  loaded.key = key;
  return loaded;
}

function throttledProgress() {
  let reportedAt = performance.now();
  return (step: string, done: number, total: number) => {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    onProgress({ step, done, total });
  };
}

function execute({ id, inputs, script, settings, clock, slot }: RunRequest): Run {
  const held = load(inputs);
  latestIds[slot] = id;
  held[slot] = held.preview = undefined;
  held.session.select(slot === 'preview');
  const run = held.session.run(
    script,
    { ...settings, now: settings.now ?? clock },
    !!settings.now,
    throttledProgress(),
  );
  held[slot] = id;
  return run;
}

/** The session, turned to the run of `request`. */
function sessionOf(request: RunRequest): core.Session {
  // The run was made by the worker that this one replaces.
  if (request.id > latestIds[request.slot]) execute(request);
  if (loaded?.[request.slot] !== request.id)
    throw new DOMException('a later run has replaced this result', 'AbortError');
  loaded.session.select(request.slot === 'preview');
  return loaded.session;
}

function tableHead(session: core.Session, step: number): TableHead {
  return { info: session.table(step), firstRows: session.rows(step, undefined, 0, FIRST_ROWS) };
}

const callOn = (session: core.Session, verb: SessionVerb, args: unknown[]): unknown =>
  Reflect.apply(session[verb], session, args);

/** The compact build traps where it lacks the code. It is not called again after that. */
function orOutgrown<Args extends unknown[], T>(verb: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    try {
      if (!isOutgrown) return verb(...args);
    } catch (error) {
      isOutgrown = error instanceof WebAssembly.RuntimeError && core.needsFullBuild();
      if (!isOutgrown) throw error;
    }
    throw new DOMException('this needs the full build', 'NotSupportedError');
  };
}

const verbs = {
  start(module: WebAssembly.Module, listener: (progress: Progress) => void) {
    core.initSync({ module });
    onProgress = listener;
  },
  assist: orOutgrown((verb: AssistVerb, args: unknown[]): unknown =>
    Reflect.apply(Reflect.get(core, verb), undefined, args),
  ),
  askOfData: orOutgrown((inputs: KeyedInputs, verb: SessionVerb, args: unknown[]) =>
    callOn(load(inputs).session, verb, args),
  ),
  run: orOutgrown((request: RunRequest): Reply => {
    load(request.inputs);
    // A half-typed script leaves the last run's tables alone, so that they stay in view.
    const problems = core.check(request.script);
    if (problems.some((problem) => problem.severity === 'error')) return { problems };
    const run = execute(request);
    const head = run.shown === undefined ? undefined : tableHead(sessionOf(request), run.shown);
    return { problems: run.problems, finished: { run, head } };
  }),
  tableHead: orOutgrown((request: RunRequest, step: number) => tableHead(sessionOf(request), step)),
  query: orOutgrown((request: RunRequest, verb: SessionVerb, args: unknown[]) =>
    callOn(sessionOf(request), verb, args),
  ),
  blob: orOutgrown((request: RunRequest, verb: BytesVerb, args: unknown[]) =>
    blobOf(callOn(sessionOf(request), verb, args) as Uint8Array<ArrayBuffer>),
  ),
  export: orOutgrown((request: RunRequest, ...args: Parameters<core.Session['export']>) => {
    const [bytes, account] = sessionOf(request).export(...args);
    return { blob: blobOf(bytes), account };
  }),
};

export type Verbs = typeof verbs;

expose(verbs);
