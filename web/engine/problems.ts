import type { ScriptProblem } from './types.ts';

/** Problems, and the script that their spans and fixes refer to. */
export interface ScriptProblems {
  script: string;
  problems: ScriptProblem[];
}

/** For a run that was stopped, or that the engine could not do. */
export const failure = (message: string): ScriptProblem => ({ severity: 'error', message, hints: [], fixes: [] });
