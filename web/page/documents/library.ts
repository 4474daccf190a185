// The saved documents: reading, writing, listing, renaming and deleting them.
import type { Input } from '../../link/input.ts';
import { isExampleData } from '../state/examples.ts';
import { notice } from '../state/notices.ts';
import type { Work } from '../state/work.ts';
import { database, erase, lock, put, unlockAllBut } from './database.ts';
import { newId, type OpenDocument, openDocument } from './document.ts';
import { type DocumentRecord, fromRecords, KEPT_BYTES, type Loaded, toRecords } from './records.ts';
import { remember } from './storage.ts';

/** Documents that storage could not take whole. They last as long as the tab. */
const inMemory = new Map<string, Loaded>();
const claims = new WeakMap<OpenDocument, Promise<void>>();
const storedInputs = new WeakMap<OpenDocument, Pick<Work, 'data' | 'files'>>();

const isKept = ({ file }: Input) => file.size <= KEPT_BYTES;
const recordOf = async (id: string) => (await database()).get('documents', id);

/** Makes this tab the writer of `document`, or else of a copy: another tab has it, or has changed it since. */
async function claim(document: OpenDocument): Promise<void> {
  if (document.savedAt === undefined) return void lock(document.id);
  const isFree = await lock(document.id);
  const stored = await recordOf(document.id);
  if (isFree && stored?.savedAt === document.savedAt) return;
  storedInputs.delete(document);
  if (!stored) return;
  Object.assign(document, { id: newId(), name: `${stored.name ?? stored.title} (copy)` });
  lock(document.id);
  if (document !== openDocument.value) return;
  remember('sessionStorage', 'document', document.id);
  notice.value = { tone: 'info', text: 'Another tab has worked on this document. Your changes here go into a copy.' };
}

/** Whether all of it was stored. */
async function store(loaded: Loaded, fits: (input: Input) => boolean): Promise<boolean> {
  const { document, work } = loaded;
  const { record, inputs, isWhole } = toRecords(loaded, Date.now(), fits);
  const last = storedInputs.get(document);
  storedInputs.set(document, work);
  try {
    await put(record, last?.data === work.data && last.files === work.files ? undefined : inputs);
  } catch (error) {
    storedInputs.delete(document);
    throw error;
  }
  document.savedAt = record.savedAt;
  return isWhole;
}

/** Gives what could not be stored. */
export async function write(document: OpenDocument, work: Work): Promise<Loaded['leftOut']> {
  const loaded = { document, work };
  let leftOut: Loaded['leftOut'] = 'everything';
  try {
    if (!claims.has(document)) claims.set(document, claim(document));
    await claims.get(document);
    const isWhole = await store(loaded, isKept).catch(async () => {
      await store(loaded, () => false);
      storedInputs.delete(document);
      return false;
    });
    leftOut = isWhole ? undefined : 'data';
    // A changed setting on an example is saved too, but is not what anyone comes back for.
    if (work.origin === 'own' || !isExampleData(work.data.file)) remember('localStorage', 'document', document.id);
  } catch {
    claims.delete(document);
  }
  if (leftOut) inMemory.set(document.id, { ...loaded, leftOut });
  else inMemory.delete(document.id);
  releaseOthers();
  return leftOut;
}

export const releaseOthers = (): void => unlockAllBut(openDocument.value.id);

// Closing the tab would lose what is only in memory. A file that is too large to keep is still on the disk.
addEventListener('beforeunload', (event) => {
  if ([...inMemory.values()].some(({ work }) => [work.data, ...work.files].every(isKept))) event.preventDefault();
});

export async function read(id: string): Promise<Loaded | undefined> {
  const held = inMemory.get(id);
  if (held) return { ...held, document: { ...held.document, lineage: newId() } };
  try {
    const transaction = (await database()).transaction(['documents', 'inputs']);
    const [record, inputs] = await Promise.all([
      transaction.objectStore('documents').get(id),
      transaction.objectStore('inputs').get(id),
    ]);
    const loaded = record && fromRecords(record, inputs);
    if (!loaded) return undefined;
    loaded.document.lineage = newId();
    storedInputs.set(loaded.document, loaded.work);
    return loaded;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export async function list(): Promise<DocumentRecord[]> {
  const stored = await database().then(
    (opened) => opened.getAll('documents'),
    () => [],
  );
  const isStored = (id: string) => stored.some((record) => record.id === id);
  const held = [...inMemory.values()].filter(({ document }) => !isStored(document.id));
  const records = [...stored, ...held.map((loaded) => toRecords(loaded, Date.now(), () => true).record)];
  return records.filter(({ name, title }) => name || title).sort((a, b) => b.savedAt - a.savedAt);
}

async function asWriter(id: string, change: () => Promise<void>): Promise<void> {
  if (navigator.locks && !(await lock(id))) throw new Error('Another tab is working on it. Close that tab first.');
  await change().finally(releaseOthers);
}

export const rename = (id: string, name: string | undefined): Promise<void> =>
  asWriter(id, async () => {
    for (const document of [openDocument.value, inMemory.get(id)?.document])
      if (document?.id === id) document.name = name;
    const record = await recordOf(id).catch(() => undefined);
    if (record) await put({ ...record, name });
  });

export const remove = (id: string): Promise<void> =>
  asWriter(id, async () => {
    const wasOnlyHeld = inMemory.get(id)?.document.savedAt === undefined && inMemory.has(id);
    inMemory.delete(id);
    if (!wasOnlyHeld) await erase(id);
  });
