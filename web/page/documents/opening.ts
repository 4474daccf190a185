// Opening a document: a saved one, a link or an example. Each is a document of its own, so none replaces another.
import { batch } from '@preact/signals';
import { isLink } from '../../link/fragment.ts';
import { exampleWork, openingExample } from '../state/examples.ts';
import { type Notice, notice, warn, warnOf } from '../state/notices.ts';
import { forgetResult, run, startAfresh } from '../state/running.ts';
import { pane } from '../state/view.ts';
import { type Work, work, workFrom } from '../state/work.ts';
import { newDocument, openDocument } from './document.ts';
import type { Loaded } from './records.ts';
import { finishSaving, lastDocumentIds, library, unsaved } from './saving.ts';
import { FORMAT_1_SLOTS, recall, remember } from './storage.ts';

/** The address's fragment when the open document was opened. Undefined before the first is. */
let openedAt: string | undefined;

function open(next: Loaded, told?: Notice): void {
  finishSaving();
  const { missing } = next.document;
  const text = `This browser could not keep all of the data. Open ${missing.join(' and ')} again: the script stays as it is.`;
  const wasSaved = openDocument.value.savedAt !== undefined;
  openedAt = location.hash;
  batch(() => {
    work.value = next.work;
    openDocument.value = next.document;
    unsaved.value = next.leftOut;
    notice.value = missing.length ? { tone: 'info', text } : told;
    forgetResult();
    startAfresh();
    run();
  });
  if (wasSaved) library().then(({ releaseOthers }) => releaseOthers());
}

/** The address no longer says what is open. Going back brings the link again. */
export function leaveLink(): void {
  if (isLink(location.hash)) history.pushState(null, '', location.pathname + location.search);
  openedAt = location.hash;
}

/** Whether it is still there. */
async function reopen(id: string): Promise<boolean> {
  finishSaving();
  const loaded = await library().then(
    ({ read }) => read(id),
    () => undefined,
  );
  if (loaded) open(loaded);
  if (loaded) remember('sessionStorage', 'document', id);
  return loaded !== undefined;
}

export async function openSaved(id: string): Promise<void> {
  leaveLink();
  if (!(await reopen(id))) warn('That document has been deleted.');
}

async function openLatest(ids: string[]): Promise<void> {
  for (const id of ids) if (await reopen(id)) return;
  open({ document: newDocument(), work: exampleWork(openingExample) });
  pane.value = 'result';
}

function openVisit(name: string, what: string, visited: Work, ownIds: string[]): void {
  function goBack() {
    leaveLink();
    openLatest(ownIds);
  }
  const text = `This is ${what}. Your own work is untouched, under Recent.`;
  const told: Notice = { tone: 'info', text, action: { title: 'Back to my work', run: goBack } };
  open({ document: newDocument(name), work: visited }, ownIds.length ? told : undefined);
}

function ownIds(): string[] {
  finishSaving();
  const { id, savedAt } = openDocument.value;
  return savedAt !== undefined || unsaved.value ? [id] : lastDocumentIds();
}

/** At the start, and whenever the address's fragment changes. */
export async function openAddress(): Promise<void> {
  const hasOldWork = openedAt === undefined && FORMAT_1_SLOTS.some(([store, key]) => recall(store, key, Boolean));
  const migrated = hasOldWork ? await (await import('./migration.ts')).migrate() : [];
  const [fragment, ids] = [location.hash, [...migrated, ...ownIds()]];
  if (!isLink(fragment)) return openedAt === undefined || isLink(openedAt) ? openLatest(ids) : undefined;
  try {
    const { decodeLink } = await import('../../link/link.ts');
    const snapshot = await decodeLink(fragment);
    if (fragment !== location.hash) return;
    openVisit('Shared link', 'a shared link', workFrom(snapshot, 'own'), ids);
    if (snapshot.data) pane.value = 'result';
  } catch (error) {
    if (openedAt === undefined) await openLatest(ids);
    warnOf(error as Error);
  }
}

export function openExample(title: string, example: Work): void {
  leaveLink();
  openVisit(title, `the example “${title}”`, example, ownIds());
  pane.value = 'result';
}

export function openBlank(): void {
  leaveLink();
  open({ document: newDocument(), work: workFrom({ script: '', settings: {} }, 'suggested') });
  pane.value = 'data';
}
