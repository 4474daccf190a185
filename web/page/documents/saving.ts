// When the open document is stored, and which one a tab opens on. The storing itself loads when it is first needed.
import { signal } from '@preact/signals';
import { editorHandles } from '../state/undo.ts';
import { work } from '../state/work.ts';
import { newDocument, openDocument } from './document.ts';
import { recall, remember } from './storage.ts';

/** Long enough for an editor to have taken in a change that a click made. */
const SAVE_DELAY_MS = 30;

/** What the last save left out. */
export const unsaved = signal<'data' | 'everything'>();

let loading: Promise<typeof import('./library.ts')> | undefined;

export function library() {
  loading ??= import('./library.ts');
  return loading;
}

/** The document that this tab last worked on, or else the one that any tab did. */
export const lastDocumentIds = (): string[] =>
  [recall('sessionStorage', 'document', String), recall('localStorage', 'document', String)].filter(
    (id) => id !== undefined,
  );

let timer: number | undefined;

async function save(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const [document, saved] = [openDocument.value, work.value];
  for (const name of ['script', 'data'] as const)
    document.histories[name] = editorHandles[name].current?.history() ?? document.histories[name];
  remember('sessionStorage', 'document', document.id);
  const leftOut = await library().then(
    ({ write }) => write(document, saved),
    () => 'everything' as const,
  );
  if (document === openDocument.value) unsaved.value = leftOut;
}

export function saveSoon(): void {
  timer ??= window.setTimeout(save, SAVE_DELAY_MS);
}

export function finishSaving(): void {
  if (timer !== undefined) save();
}

/** Leaves the open document as it is, and goes on in a new one. */
export function continueInNewDocument(): void {
  finishSaving();
  openDocument.value = { ...newDocument(), isContinuation: true, lineage: openDocument.value.lineage };
}
