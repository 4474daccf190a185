import type { Problem } from './types.ts';

/** Problems, and the script that their spans and fixes refer to. */
export interface ScriptProblems {
  script: string;
  problems: Problem[];
}

/** For a run that was stopped, or that the engine could not do. */
export const failure = (message: string): Problem => ({ severity: 'error', message, hints: [], fixes: [] });
