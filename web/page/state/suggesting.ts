// The scripts that the core suggests for the data.
import { signal } from '@preact/signals';
import type { Job, Runner } from '../../engine/runner.ts';
import type { Suggestion } from '../../engine/types.ts';
import { saveSoon } from '../documents/saving.ts';
import { work } from './work.ts';

/**
 * `start` looks at the data alone, `continue` keeps what the script says about reading it, and `stack` reads all the
 * files as one table. These replace a script that is not the person's own. `offer` only finds what could be added to it.
 */
type Wish = 'start' | 'continue' | 'stack' | 'offer';

/** Scripts for the current data, to choose from. */
export const suggestions = signal<Suggestion[]>([]);

/** Whether several files came at once, and might be parts of one table. */
export const canStack = signal(false);

let wish: Wish | undefined;

/** Has the next run first ask what script suits the data. */
export function wantSuggestion(next: Wish | undefined): void {
  wish = next;
}

/** `isCurrent` tells whether the work is still what `job` was made from. */
export async function suggestIfWanted(runner: Runner, job: Job, isCurrent: () => boolean): Promise<void> {
  if (!wish) return;
  const { script, data, files } = work.value;
  const stacked =
    wish === 'stack' || (wish !== 'start' && script.includes('FromFiles'))
      ? [data, ...files].map(({ file }) => file)
      : [];
  const request = {
    script: wish === 'start' || wish === 'stack' ? '' : script,
    isPasted: data.isPasted ?? false,
    files: stacked.map(({ name }) => name),
  };
  const offered = await runner.ask(stacked.length ? { ...job, files: stacked } : job, 'suggest', job.settings, request);
  if (!isCurrent()) return;
  const replaces = wish !== 'offer' && work.value.origin !== 'own' && offered.length > 0;
  suggestions.value = job.data.size ? offered.slice(wish === 'offer' ? 1 : 0) : [];
  wish = undefined;
  if (!replaces) return;
  work.value = { ...work.value, script: offered[0].script };
  saveSoon();
}
