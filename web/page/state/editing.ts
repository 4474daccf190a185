// Every change that the person can make to the work.
import { applyEdits } from '../../editor/text.ts';
import { assist } from '../../engine/assist.ts';
import type { Edit, Settings, Suggestion } from '../../engine/types.ts';
import type { Input } from '../../link/input.ts';
import { notice, showToast } from './notices.ts';
import { run, runSoon, startAfresh, suggestions, wantSuggestion } from './running.ts';
import { saveSoon } from './saving.ts';
import { pane } from './view.ts';
import { type Work, work } from './work.ts';

function change(changes: Partial<Work>): void {
  work.value = { ...work.value, ...changes };
  saveSoon();
}

export function editScript(script: string, how: 'typed' | 'clicked'): void {
  const origin = how === 'clicked' && work.value.origin !== 'own' ? 'settled' : 'own';
  change({ script, origin: script.trim() ? origin : 'suggested' });
  suggestions.value = [];
  if (how === 'typed') runSoon();
  else run();
}

/** `script` is the one that the edits were made for. */
export function fixScript(script: string, edits: Edit[]): void {
  if (script === work.value.script) editScript(applyEdits(script, edits), 'clicked');
  else showToast('The script has changed since. Run it, and choose again.');
}

async function setCsvOption(edits: (script: string) => Promise<Edit[]>, automatic: boolean): Promise<void> {
  const { script } = work.value;
  const found = await edits(script);
  if (found.length) fixScript(script, found);
  else if (!automatic) showToast('This setting belongs to “<data> | FromCSV”, which the script does not have.');
}

export const setDelimiter = (delimiter: string | undefined): Promise<void> =>
  setCsvOption((script) => assist('setDelimiter', script, delimiter), delimiter === undefined);

export const setHeader = (header: boolean | undefined): Promise<void> =>
  setCsvOption((script) => assist('setHeader', script, header), header === undefined);

export function chooseSuggestion({ script }: Suggestion): void {
  change({ script, origin: 'suggested' });
  run();
}

/** Replaces even the person's own script, which the editor's undo brings back. */
export function askForSuggestion(): void {
  change({ origin: 'suggested' });
  wantSuggestion();
  run();
}

/** `isNew`: nothing of the last data is left, so only a script of the person's own stays. */
export function typeData(data: Input, isNew: boolean): void {
  const { origin } = work.value;
  change({ data, origin: isNew && origin !== 'own' ? 'suggested' : origin });
  if (work.value.origin === 'suggested') wantSuggestion();
  runSoon();
}

export function replaceData(data: Input): void {
  change({ data, origin: work.value.origin === 'own' ? 'own' : 'suggested' });
  notice.value = undefined;
  if (data.file.size) pane.value = 'result';
  startAfresh();
  wantSuggestion();
  run();
}

export function addFiles(added: Input[]): void {
  const names = new Set(added.map(({ file }) => file.name));
  change({ files: [...work.value.files.filter(({ file }) => !names.has(file.name)), ...added] });
  run();
}

export function removeFile(removed: Input): void {
  change({ files: work.value.files.filter((input) => input !== removed) });
  run();
}

export function changeSettings(changes: Settings): void {
  change({ settings: { ...work.value.settings, ...changes } });
  run();
}
