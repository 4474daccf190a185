// Saved work of format 1: one piece of work in localStorage, and a tab's edited link or example in sessionStorage.
import { fields, readSnapshot } from '../../link/snapshot.ts';
import { ORIGINS, workFrom } from '../state/work.ts';
import { newDocument } from './document.ts';
import { write } from './library.ts';
import type { Loaded } from './records.ts';
import { FORMAT_1_SLOTS, recall, remember } from './storage.ts';

function readFormat1(json: unknown): Loaded & { fragment?: unknown } {
  const { origin, omitted, visit } = fields(json);
  return {
    document: { ...newDocument(), missing: Array.isArray(omitted) ? omitted.map(String) : [] },
    work: workFrom(readSnapshot(json), ORIGINS.find((known) => known === origin) ?? 'own'),
    fragment: visit && fields(visit).fragment,
  };
}

/** Makes a document of each, and gives their ids, the tab's own first. The old copy goes only once the new is stored. */
export async function migrate(): Promise<string[]> {
  const ids: string[] = [];
  for (const [store, key] of FORMAT_1_SLOTS) {
    const old = recall(store, key, readFormat1);
    if (!old) continue;
    ids.unshift(old.document.id);
    if (!(await write(old.document, old.work))) remember(store, key, undefined);
    remember(store, 'document', old.document.id);
    // The link in the address is the one that was edited, so the edits take its place.
    if (old.fragment && old.fragment === location.hash)
      history.replaceState(null, '', location.pathname + location.search);
  }
  return ids;
}
