// Every change that the person can make to the work.
import { batch } from '@preact/signals';
import { applyEdits } from '../../editor/text.ts';
import { assist } from '../../engine/assist.ts';
import type { Edit, Settings, Suggestion } from '../../engine/types.ts';
import { withChoice, withoutChoices } from '../../link/choices.ts';
import type { Input } from '../../link/input.ts';
import { openDocument } from '../documents/document.ts';
import { leaveLink } from '../documents/opening.ts';
import { continueInNewDocument, saveSoon } from '../documents/saving.ts';
import { isExampleData } from './examples.ts';
import { notice, showToast } from './notices.ts';
import { result, run, runSoon, startAfresh } from './running.ts';
import { canStack, suggestions, wantSuggestion } from './suggesting.ts';
import { pane } from './view.ts';
import { type Work, work } from './work.ts';

const REMEMBERED_SCRIPTS = 100;

/** Whose each earlier script was, so that undo brings that back with its text. */
const earlier = new Map<string, Pick<Work, 'origin' | 'choices'>>();

function change(changes: Partial<Work>): void {
  const { script, origin, choices } = work.value;
  earlier.delete(script);
  earlier.set(script, { origin, choices });
  if (earlier.size > REMEMBERED_SCRIPTS) earlier.delete([...earlier.keys()][0]);
  work.value = { ...work.value, ...changes };
  leaveLink();
  saveSoon();
}

const settledUnlessOwn = () => (work.value.origin === 'own' ? 'own' : 'settled');

export function editScript(script: string, how: 'typed' | 'clicked' | 'undone'): void {
  const origin = script.trim() ? (how === 'clicked' ? settledUnlessOwn() : 'own') : 'suggested';
  change({ script, origin, ...(how === 'undone' && earlier.get(script)) });
  suggestions.value = [];
  if (how === 'clicked') run();
  else runSoon();
}

/** For a script that was built by clicks. New data keeps it, as it keeps a typed one. */
export function changeScript(script: string): void {
  change({ script, origin: 'own' });
  suggestions.value = [];
  run();
}

function isCurrent(script: string): boolean {
  if (script !== work.value.script) showToast('The script has changed since. Run it, and choose again.');
  return script === work.value.script;
}

/** `script` is the one that the edits were made for. */
export function fixScript(script: string, edits: Edit[]): void {
  const reader = result.value?.run.steps.find(({ name }) => name.startsWith('From'))?.span;
  if (reader && edits.every(({ from, to }) => from >= reader.from && to <= reader.to)) changeLayout(script, edits);
  else if (isCurrent(script)) editScript(applyEdits(script, edits), 'clicked');
}

/** A fix that says how this data's dates are to be read, and nothing about other data. */
export function settleDoubt(script: string, edits: Edit[]): void {
  if (!isCurrent(script)) return;
  const choices = withChoice(work.value.choices, script, edits);
  change({ script: applyEdits(script, edits), origin: settledUnlessOwn(), choices });
  if (suggestions.value.length && work.value.origin !== 'own') wantSuggestion('offer');
  run();
}

/** A fix to how the table is found. That changes its columns, so a script that was suggested is suggested again. */
function changeLayout(script: string, edits: Edit[]): void {
  if (!isCurrent(script)) return;
  change({ script: applyEdits(script, edits), origin: settledUnlessOwn() });
  if (work.value.origin !== 'own') wantSuggestion('continue');
  run();
}

async function setReaderOption(edits: (script: string) => Promise<Edit[]>, automatic: boolean): Promise<void> {
  const { script } = work.value;
  const found = await edits(script);
  if (found.length) changeLayout(script, found);
  else if (!automatic) showToast('This setting belongs to the step that reads <data>, which the script does not have.');
}

export const setDelimiter = (delimiter: string | undefined): Promise<void> =>
  setReaderOption((script) => assist('setDelimiter', script, delimiter), delimiter === undefined);

export const setHeader = (header: boolean | undefined): Promise<void> =>
  setReaderOption((script) => assist('setHeader', script, header), header === undefined);

export const setSheet = (sheet: string): Promise<void> =>
  setReaderOption((script) => assist('setSheet', script, sheet), false);

export function stackFiles(): void {
  change({ origin: 'settled' });
  canStack.value = false;
  wantSuggestion('stack');
  run();
}

export function chooseSuggestion({ script }: Suggestion): void {
  change({ script, origin: 'settled' });
  suggestions.value = [];
  wantSuggestion('offer');
  run();
}

/** Replaces even the person's own script, which undo brings back. */
export function askForSuggestion(): void {
  const hasSaidSomething = work.value.origin === 'own' || work.value.origin === 'settled';
  change({ origin: hasSaidSomething ? 'settled' : 'suggested' });
  wantSuggestion(hasSaidSomething ? 'continue' : 'start');
  run();
}

/** What is left of the script for new data: only the person's own stays, without the readings chosen for the old. */
function scriptForNewData(): Partial<Work> {
  const { script, origin, choices } = work.value;
  return origin === 'own'
    ? { script: withoutChoices(script, choices), choices: [] }
    : { origin: 'suggested', choices: [] };
}

/** `isNew`: nothing of the last data is left. */
export function typeData(data: Input, isNew: boolean): void {
  change({ data, ...(isNew && scriptForNewData()) });
  if (work.value.origin === 'suggested') wantSuggestion('start');
  runSoon();
}

/** Whether the document was waiting for any of `inputs`. */
function supply(inputs: Input[]): boolean {
  const document = openDocument.value;
  const before = document.missing.length;
  document.missing = document.missing.filter((name) => !inputs.some(({ file }) => file.name === name));
  if (document.missing.length < before && !document.missing.length) notice.value = undefined;
  return document.missing.length < before;
}

function withFiles(kept: Input[], added: Input[]): Input[] {
  return [...kept.filter(({ file }) => added.every((input) => input.file.name !== file.name)), ...added];
}

/** The person's earlier data stays where it is, in its own document. `others` came with the new. */
export function replaceData(data: Input, others: Input[] = []): void {
  const old = work.value.data;
  const isAwaited = (openDocument.value.missingBytes || data.file.size) === data.file.size && supply([data]);
  const isSame = old.file.name === data.file.name && old.text !== undefined && old.text === data.text;
  const isWorthKeeping = openDocument.value.missing.length > 0 || (old.file.size > 0 && !isExampleData(old.file));
  batch(() => {
    startAfresh();
    supply(others);
    canStack.value = others.length > 0 && !isAwaited;
    if (isAwaited || isSame) change({ data, files: withFiles(work.value.files, others) });
    else {
      const keepsFiles = work.value.origin === 'own' || !isWorthKeeping;
      if (isWorthKeeping) continueInNewDocument();
      else if (work.value.origin !== 'own') openDocument.value.name = undefined;
      change({ data, ...scriptForNewData(), files: withFiles(keepsFiles ? work.value.files : [], others) });
      wantSuggestion('start');
      notice.value = undefined;
    }
    if (data.file.size) pane.value = 'result';
    run();
  });
}

export function addFiles(added: Input[]): void {
  supply(added);
  change({ files: withFiles(work.value.files, added) });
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
