// What the person is working on, and its stored form.
import { signal } from '@preact/signals';
import type { Settings } from '../../engine/types.ts';
import { fromBase64, type Snapshot, type StoredFile, toBase64 } from '../../link/snapshot.ts';

/** Larger data is previewed, not edited, and is not saved between visits. */
export const EDITABLE_BYTES = 512 * 1024;
export const TYPED_DATA_NAME = 'data.csv';

/** `text` is there when the file is small and in UTF-8. */
export interface Input {
  file: File;
  text?: string;
}

/** Whose the script is. A suggestion may replace any but the person's own. */
export type Origin = 'example' | 'suggested' | 'own';

export interface Work {
  script: string;
  origin: Origin;
  settings: Settings;
  data: Input;
  files: Input[];
}

export function textInput(text: string, name = TYPED_DATA_NAME): Input {
  const file = new File([text], name);
  return { file, text: file.size <= EDITABLE_BYTES ? text : undefined };
}

async function utf8Text(file: File): Promise<string | undefined> {
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

export async function fileInput(file: File): Promise<Input> {
  const text = file.size <= EDITABLE_BYTES ? await utf8Text(file) : undefined;
  return text === undefined ? { file } : textInput(text, file.name);
}

export async function toStored({ file, text }: Input): Promise<StoredFile> {
  const { name } = file;
  const whole = text ?? (await utf8Text(file));
  if (whole !== undefined) return { name, text: whole };
  return { name, base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
}

function fromStored(stored: StoredFile): Input {
  if ('text' in stored) return textInput(stored.text, stored.name);
  return { file: new File([fromBase64(stored.base64)], stored.name) };
}

export function workFrom({ script, settings, data, files = [] }: Snapshot, origin: Origin): Work {
  return {
    // The editor counts a line end as one character, and the core's offsets must agree with it.
    script: script.replace(/\r\n?/g, '\n'),
    origin,
    settings,
    data: data ? fromStored(data) : textInput(''),
    files: files.map(fromStored),
  };
}

export const work = signal(workFrom({ script: '', settings: {} }, 'suggested'));
