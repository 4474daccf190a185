// The document that this tab has open. Opening one saves nothing: it is stored from its first change on.
import { signal } from '@preact/signals';
import type { UndoHistories } from '../state/undo.ts';

export interface OpenDocument {
  id: string;
  /** Given by the person, or by the example or link that it came from. */
  name?: string;
  /** When it was last stored, as far as this tab knows. */
  savedAt?: number;
  /** The names of inputs that could not be stored, and have not been opened again. */
  missing: string[];
  /** The size of its data, if that is missing. Another file of the same name is not that data. */
  missingBytes?: number;
  /** Its data editor can undo back into another document's data, which must not be stored with this one. */
  isContinuation?: boolean;
  /** As they were last stored. */
  histories: UndoHistories;
  /** Documents with the same lineage continue one another, and share the editors and their undo history. */
  lineage: string;
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

export function newDocument(name?: string): OpenDocument {
  const id = newId();
  return { id, name, missing: [], histories: {}, lineage: id };
}

export const openDocument = signal(newDocument());
