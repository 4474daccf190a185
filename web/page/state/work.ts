// What the person is working on.
import { signal } from '@preact/signals';
import { withPlainLineEnds } from '../../editor/text.ts';
import type { Settings } from '../../engine/types.ts';
import type { Choice } from '../../link/choices.ts';
import { fromStored, type Input, textInput } from '../../link/input.ts';
import type { Snapshot } from '../../link/snapshot.ts';

/**
 * Whose the script is. New data replaces any but the person's `own`, which they typed in. One `settled` by clicks
 * alone goes too: "day first" was said of the old data, and would be a guess about the new.
 */
export const ORIGINS = ['example', 'suggested', 'settled', 'own'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface Work {
  script: string;
  origin: Origin;
  /** What new data takes out of the person's own script, for the same reason. */
  choices: Choice[];
  settings: Settings;
  data: Input;
  files: Input[];
}

export function workFrom({ script, choices = [], settings, data, files = [] }: Snapshot, origin: Origin): Work {
  return {
    script: withPlainLineEnds(script),
    origin,
    choices,
    settings,
    data: data ? fromStored(data) : textInput(''),
    files: files.map(fromStored),
  };
}

export const work = signal(workFrom({ script: '', settings: {} }, 'suggested'));
