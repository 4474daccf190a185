// The scripts that the core suggests for the data.
import { signal } from '@preact/signals';
import type { Job, Runner } from '../../engine/runner.ts';
import type { Suggestion } from '../../engine/types.ts';
import { saveSoon } from '../documents/saving.ts';
import { work } from './work.ts';

/**
 * `start` looks at the data alone. `continue` keeps what the script says about reading it. Both replace a script that
 * is not the person's own. `offer` only finds what could be added to the script.
 */
type Wish = 'start' | 'continue' | 'offer';

/** Scripts for the current data, to choose from. */
export const suggestions = signal<Suggestion[]>([]);

let wish: Wish | undefined;

/** Has the next run first ask what script suits the data. */
export function wantSuggestion(next: Wish | undefined): void {
  wish = next;
}

/** `isCurrent` tells whether the work is still what `job` was made from. */
export async function suggestIfWanted(runner: Runner, job: Job, isCurrent: () => boolean): Promise<void> {
  if (!wish) return;
  const offered = await runner.ask(job, 'suggest', job.settings);
  if (!isCurrent()) return;
  const replaces = wish !== 'offer' && work.value.origin !== 'own' && offered.length > 0;
  wish = undefined;
  suggestions.value = job.data.size ? offered : [];
  if (!replaces) return;
  work.value = { ...work.value, script: offered[0].script };
  saveSoon();
}
