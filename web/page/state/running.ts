// When the script runs, and what came of it.
import { batch, computed, signal } from '@preact/signals';
import { failure, type ScriptProblems } from '../../engine/problems.ts';
import type { Result } from '../../engine/result.ts';
import { type Job, type Outcome, Runner } from '../../engine/runner.ts';
import { ignoreAbort, isAbort } from '../../engine/thread.ts';
import type { ScriptProblem, Sniff } from '../../engine/types.ts';
import type { Progress } from '../../engine/worker.ts';
import { canStack, suggestIfWanted, suggestions, wantSuggestion } from './suggesting.ts';
import { chosenTab, showTable } from './view.ts';
import { work } from './work.ts';

const TYPING_PAUSE_MS = 200;
/** A run that ends sooner never shows its progress, so that typing does not make the page flicker. */
const NOTICEABLE_MS = 200;
/** After a longer run, typing no longer starts the next. */
const SLOW_MS = 1000;

/** `held`: the work has changed, but the script is slow and waits to be asked. */
export const status = signal<'idle' | 'due' | 'running' | 'stopped' | 'held'>('due');
export const longRunning = signal(false);
export const progress = signal<Progress>();
export const result = signal<Result>();
export const found = signal<ScriptProblems>();
export const sniffed = signal<Sniff>();
/** A script that is being tried, and what has come of it. The last one's result stands while it is `busy`. */
export const previewed = signal<{ script: string; busy: boolean; problems: ScriptProblem[]; result?: Result }>();

/** The time that the last run's steps took, in milliseconds. */
export const elapsed = computed(() => result.value?.run.steps.reduce((sum, step) => sum + step.ms, 0) ?? 0);

export const busy = computed(() => status.value === 'due' || status.value === 'running');

/** Whether the result in view is not what the work gives. */
export const outdated = computed(() => {
  const ran = result.value?.job;
  return ran?.script !== work.value.script || ran.settings !== work.value.settings || status.value === 'held';
});

const runner = new Runner((update) => {
  progress.value = update;
});

let turn = 0;
let timer: number | undefined;
let slow = false;
let isPreviewRunning = false;

function currentJob(script = work.value.script): Job {
  const { settings, data, files } = work.value;
  // The data is also offered as a file, but not blindly: that would hold a large one twice.
  const readable = script.includes(data.file.name) || /FromFiles/i.test(script) ? [...files, data] : files;
  return { script, settings, data: data.file, files: readable.map(({ file }) => file) };
}

function show(next: Result | undefined): void {
  result.value = next;
  showTable(next?.table);
}

async function attempt(mine: number): Promise<Outcome | undefined> {
  await suggestIfWanted(runner, currentJob(), () => mine === turn);
  if (mine !== turn) return;
  const job = currentJob();
  // A failure here recurs in the run, which reports it.
  runner.sniff(job).then(
    (sniff) => {
      sniffed.value = sniff;
    },
    () => {},
  );
  return runner.run(job);
}

function finish(script: string, outcome: Outcome): void {
  found.value = { script, problems: outcome.problems };
  const last = result.value;
  // The last table stays in view while the script is half typed, if the worker still has it.
  if (outcome.result || !last?.readable || last.job.data !== work.value.data.file) show(outcome.result);
  if (outcome.result) slow = elapsed.value > SLOW_MS;
  settle('idle');
}

/** Gives up interest in whatever is due or running. */
function settle(next: typeof status.value): void {
  turn++;
  clearTimeout(timer);
  status.value = next;
  previewed.value = undefined;
  longRunning.value = false;
  progress.value = undefined;
}

export function forgetResult(): void {
  show(undefined);
  found.value = undefined;
}

function showProgress(): void {
  longRunning.value = true;
  if (result.value?.job.data === work.value.data.file) found.value = undefined;
  else forgetResult();
}

export async function run(): Promise<void> {
  settle('running');
  const mine = turn;
  timer = window.setTimeout(showProgress, NOTICEABLE_MS);
  try {
    const outcome = await attempt(mine);
    if (outcome && mine === turn) batch(() => finish(work.value.script, outcome));
  } catch (error) {
    if (isAbort(error) || mine !== turn) return;
    batch(() => {
      show(undefined);
      finish(work.value.script, { problems: [failure((error as Error).message)] });
    });
  }
}

export function stop(): void {
  runner.stop();
  slow = true;
  batch(() => {
    forgetResult();
    settle('stopped');
  });
}

/** After a keystroke. */
export function runSoon(): void {
  if (slow && status.value === 'running') stop();
  settle(slow ? 'held' : 'due');
  if (!slow) timer = window.setTimeout(run, TYPING_PAUSE_MS);
}

/** Forgets all that was learnt about the last data and script. */
export function startAfresh(): void {
  slow = false;
  wantSuggestion(undefined);
  canStack.value = false;
  suggestions.value = [];
  chosenTab.value = undefined;
}

/** Shows what `script` would give, and changes nothing. `undefined`, or any edit, ends that. */
export function preview(script: string | undefined): void {
  if (script === previewed.value?.script) return;
  previewed.value =
    script === undefined ? undefined : { result: previewed.value?.result, script, busy: true, problems: [] };
  runPreview();
}

/** One at a time, as stopping one would take the last run's tables with it. */
async function runPreview(): Promise<void> {
  const wanted = previewed.value;
  if (isPreviewRunning || !wanted?.busy || busy.value) return;
  isPreviewRunning = true;
  const outcome = await runner
    .preview(currentJob(wanted.script))
    .catch((error) => ({ problems: [failure(error.message)] }));
  isPreviewRunning = false;
  if (previewed.value === wanted) previewed.value = { script: wanted.script, busy: false, ...outcome };
  else runPreview();
}

export async function showStep(step: number): Promise<void> {
  const current = result.value;
  if (!current) return;
  const { rows, failed } = current.run.steps[step];
  if (rows === undefined) {
    chosenTab.value = failed ? 'problems' : 'output';
    return;
  }
  const view = await current.tableAfter(step).catch(ignoreAbort);
  if (!view || current !== result.value) return;
  showTable(view);
  chosenTab.value = undefined;
}
