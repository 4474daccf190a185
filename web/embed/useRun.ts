// Runs one embed's script on a worker of its own, so that a runaway holds up no other embed.
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { failure, type ScriptProblems } from '../engine/problems.ts';
import type { Result } from '../engine/result.ts';
import { type Job, Runner } from '../engine/runner.ts';
import { isAbort } from '../engine/thread.ts';
import type { Sniff } from '../engine/types.ts';

const TIME_LIMIT_S = 10;
const TYPING_PAUSE_MS = 200;
/** A run that ends sooner never shows that it is going, so that typing does not make the embed flicker. */
const NOTICEABLE_MS = 400;

export interface RunState {
  /** The job that the rest is about. */
  job?: Job;
  found?: ScriptProblems;
  result?: Result;
  sniff?: Sniff;
  slow?: boolean;
  /** It did not end by itself, or the engine could not run it. */
  stopped?: boolean;
}

const failed = (job: Job, message: string) => ({
  job,
  found: { script: job.script, problems: [failure(message)] },
  stopped: true,
});

export function useRun(job: Job | undefined, inView: boolean) {
  const runner = useMemo(() => new Runner(), []);
  const [state, setState] = useState<RunState>({});
  const timers = useRef<number[]>([]);
  const turn = useRef(0);

  const after = (ms: number, action: () => void) => timers.current.push(window.setTimeout(action, ms));

  /** Gives up interest in whatever is due or running. */
  function nextTurn(): number {
    timers.current.splice(0).forEach(clearTimeout);
    return ++turn.current;
  }

  function stop(message = 'the script was stopped'): void {
    nextTurn();
    runner.stop();
    if (job) setState(({ sniff }) => ({ ...failed(job, message), sniff }));
  }

  async function run(): Promise<void> {
    if (!job) return;
    const mine = nextTurn();
    try {
      // This waits for the engine to load, which must not count against the script's time.
      const sniff = await runner.sniff(job);
      if (mine !== turn.current) return;
      after(NOTICEABLE_MS, () => setState({ sniff, slow: true }));
      after(TIME_LIMIT_S * 1000, () => stop(`the script was stopped after ${TIME_LIMIT_S} seconds`));
      const { problems, result } = await runner.run(job);
      if (mine !== turn.current) return;
      nextTurn();
      // The last table stays in view while the script is half typed, if the worker still has it.
      const kept = (last?: Result) => (last?.readable && last.job.data === job.data ? last : undefined);
      setState((last) => ({
        job,
        sniff,
        found: { script: job.script, problems },
        result: result ?? kept(last.result),
      }));
    } catch (error) {
      if (isAbort(error) || mine !== turn.current) return;
      nextTurn();
      setState(failed(job, (error as Error).message));
    }
  }

  useEffect(() => {
    if (turn.current === 0) return void run();
    nextTurn();
    if (state.slow) runner.stop();
    after(TYPING_PAUSE_MS, run);
  }, [job]);

  // A long page would otherwise keep a worker for every embed that was ever scrolled past.
  const busy = state.job !== job;
  useEffect(() => {
    if (busy) return;
    if (!inView) runner.stop();
    else if (state.result && !state.result.readable) run();
  }, [inView, state]);

  useEffect(
    () => () => {
      nextTurn();
      runner.stop();
    },
    [],
  );

  return { ...state, busy, run, stop };
}
