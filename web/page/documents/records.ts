// Format 2 of saved work. Every later release must read it: add fields, never change them.
import type { Settings } from '../../engine/types.ts';
import type { Choice } from '../../link/choices.ts';
import { type Input, textInput } from '../../link/input.ts';
import { isExampleData } from '../state/examples.ts';
import type { Origin, Work } from '../state/work.ts';
import type { OpenDocument } from './document.ts';

/** Copying more than this into storage would take long, and the file is on the disk already. */
export const KEPT_BYTES = 100 * 2 ** 20;
const TITLE_LENGTH = 40;

export interface DocumentRecord {
  id: string;
  name?: string;
  /** What a list calls it when it has no name. Empty if there is nothing in it. */
  title: string;
  savedAt: number;
  bytes: number;
  script: string;
  origin: Origin;
  choices: Choice[];
  settings: Settings;
  missing: string[];
  scriptHistory?: string;
}

type InputRecord = { name: string; isPasted?: boolean } & ({ text: string } | { blob: Blob });

/** Kept apart from the rest, so that typing in the script does not write a large file again. */
export interface InputsRecord {
  id: string;
  data?: InputRecord;
  files: InputRecord[];
  dataHistory?: string;
}

export interface Loaded {
  document: OpenDocument;
  work: Work;
  /** What storage could not take of it. */
  leftOut?: 'data' | 'everything';
}

function titleOf({ script, origin, data: { file, text, isPasted } }: Work): string {
  if (file.size && !isPasted && !isExampleData(file)) return file.name;
  const source = file.size ? (text ?? file.name) : origin === 'suggested' ? '' : script;
  const start = source.trimStart().slice(0, 2 * TITLE_LENGTH);
  const characters = [...start.replace(/\s+/g, ' ').trim()];
  return characters.slice(0, TITLE_LENGTH).join('') + (characters.length > TITLE_LENGTH ? '…' : '');
}

/** Inputs that `fits` refuses are named as missing. */
export function toRecords({ document, work }: Loaded, savedAt: number, fits: (input: Input) => boolean) {
  const { id, name, histories } = document;
  const { script, origin, choices, settings, data, files } = work;
  const stored = ({ file, text, isPasted }: Input): InputRecord => ({
    name: file.name,
    isPasted,
    ...(text === undefined ? { blob: file } : { text }),
  });
  const leftOut = [data, ...files].filter((input) => input.file.size && !fits(input)).map(({ file }) => file.name);
  const missing = [...document.missing, ...leftOut];
  const record: DocumentRecord = {
    ...{ id, name, title: missing[0] ?? titleOf(work), savedAt, bytes: data.file.size || (document.missingBytes ?? 0) },
    ...{ script, origin, choices, settings, missing, scriptHistory: histories.script },
  };
  const inputs: InputsRecord = { id, files: files.filter(fits).map(stored) };
  if (fits(data))
    Object.assign(inputs, { data: stored(data), dataHistory: document.isContinuation ? undefined : histories.data });
  return { record, inputs, isWhole: leftOut.length === 0 };
}

export function fromRecords(record: DocumentRecord, inputs?: InputsRecord): Loaded {
  const { id, name, savedAt, missing, script, origin, choices, settings } = record;
  const input = (stored: InputRecord): Input => ({
    ...('text' in stored ? textInput(stored.text, stored.name) : { file: new File([stored.blob], stored.name) }),
    isPasted: stored.isPasted,
  });
  const histories = { script: record.scriptHistory, data: inputs?.dataHistory };
  const data = inputs?.data ? input(inputs.data) : textInput('');
  return {
    document: {
      id,
      name,
      savedAt,
      missing,
      missingBytes: inputs?.data ? undefined : record.bytes,
      histories,
      lineage: id,
    },
    work: { script, origin, choices, settings, data, files: inputs?.files.map(input) ?? [] },
  };
}
