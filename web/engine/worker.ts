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

export interface TableHead {
  info: TableInfo;
  firstRows: Row[];
}

export interface Reply {
  problems: ScriptProblem[];
  /** Absent when the script has errors that kept it from starting. */
  finished?: { id: number; run: Run; head?: TableHead };
}

export type Core = typeof core;
export type AssistVerb = Exclude<keyof Core, 'default' | 'initSync' | 'Session' | 'Formatter'>;
export type QueryVerb = 'rows' | 'report' | 'cell' | 'snippets';
export type BytesVerb = 'export' | 'output' | 'rejects' | 'writtenFile';

let loaded: { key: string; session: core.Session } | undefined;
let runId = 0;
let onProgress: (progress: Progress) => void;

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

function sessionWith({ key, data, files }: KeyedInputs): core.Session {
  if (loaded?.key === key) return loaded.session;
  runId++;
  loaded?.session.free();
  loaded = { key: '', session: new core.Session() };
  loaded.session.setData(bytesOf(data));
  for (const file of files) loaded.session.setFile(file.name, bytesOf(file));
  loaded.key = key;
  return loaded.session;
}

function sessionOf(id: number): core.Session {
  if (loaded && id === runId) return loaded.session;
  throw new DOMException('a later run has replaced this result', 'AbortError');
}

function tableHead(session: core.Session, step: number): TableHead {
  return { info: session.table(step), firstRows: session.rows(step, undefined, 0, FIRST_ROWS) };
}

function throttledProgress() {
  let reportedAt = performance.now();
  return (step: string, done: number, total: number) => {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    onProgress({ step, done, total });
  };
}

function query(id: number, verb: QueryVerb | BytesVerb, args: unknown[]): unknown {
  const session = sessionOf(id);
  return Reflect.apply(session[verb], session, args);
}

const verbs = {
  start(module: WebAssembly.Module, listener: (progress: Progress) => void) {
    core.initSync({ module });
    onProgress = listener;
  },
  assist: (verb: AssistVerb, args: unknown[]): unknown => Reflect.apply(Reflect.get(core, verb), undefined, args),
  sniff: (inputs: KeyedInputs, script: string) => sessionWith(inputs).sniff(script),
  suggest: (inputs: KeyedInputs, settings: Settings) => sessionWith(inputs).suggest(settings),
  run(inputs: KeyedInputs, script: string, settings: Settings): Reply {
    const session = sessionWith(inputs);
    // A half-typed script leaves the last run's tables alone, so that they stay in view.
    const problems = core.check(script);
    if (problems.some((problem) => problem.severity === 'error')) return { problems };
    const id = ++runId;
    const run = session.run(script, settings, throttledProgress());
    const head = run.shown === undefined ? undefined : tableHead(session, run.shown);
    return { problems: run.problems, finished: { id, run, head } };
  },
  tableHead: (id: number, step: number) => tableHead(sessionOf(id), step),
  query,
  // A Blob crosses to the page without a copy on the main thread.
  blob: (id: number, verb: BytesVerb, args: unknown[]) =>
    new Blob([query(id, verb, args) as Uint8Array<ArrayBuffer>], { type: 'text/plain' }),
};

export type Verbs = typeof verbs;

expose(verbs);
