// The documents in IndexedDB, and the locks that give each of them one writing tab.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { DocumentRecord, InputsRecord } from './records.ts';

const FORMAT = 2;

interface Schema extends DBSchema {
  documents: { key: string; value: DocumentRecord };
  inputs: { key: string; value: InputsRecord };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** Fails where storage is blocked. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opening = undefined;
  };
  opening ??= openDB<Schema>('datewright', FORMAT, {
    upgrade(created) {
      created.createObjectStore('documents', { keyPath: 'id' });
      created.createObjectStore('inputs', { keyPath: 'id' });
    },
    // A later release wants to migrate it.
    blocking: (_, __, event) => (event.target as IDBDatabase).close(),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

/** Both or neither. */
export async function put(record: DocumentRecord, inputs?: InputsRecord): Promise<void> {
  const transaction = (await database()).transaction(['documents', 'inputs'], 'readwrite');
  const requests = [
    inputs && transaction.objectStore('inputs').put(inputs),
    transaction.objectStore('documents').put(record),
  ];
  // The tab may be closing, and would not be there to see the requests through.
  transaction.commit();
  await Promise.all([...requests, transaction.done]);
}

export async function erase(id: string): Promise<void> {
  const transaction = (await database()).transaction(['documents', 'inputs'], 'readwrite');
  const requests = [transaction.objectStore('inputs').delete(id), transaction.objectStore('documents').delete(id)];
  await Promise.all([...requests, transaction.done]);
}

const releases = new Map<string, () => void>();

/** Whether this tab is now the document's writer. Never on plain HTTP, where browsers have no locks. */
export async function lock(id: string): Promise<boolean> {
  if (releases.has(id)) return true;
  if (!navigator.locks) return false;
  return new Promise((answer) => {
    const hold = (granted: Lock | null) => {
      const held = granted && new Promise<void>((release) => releases.set(id, release));
      answer(granted !== null);
      return held;
    };
    navigator.locks.request(`datewright.${id}`, { ifAvailable: true }, hold).catch(() => answer(false));
  });
}

export function unlockAllBut(kept: string): void {
  for (const [id, release] of releases) {
    if (id === kept) continue;
    release();
    releases.delete(id);
  }
}
