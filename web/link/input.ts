// A script's data or file, and its stored form.
import { fromBase64, type StoredFile, toBase64 } from './snapshot.ts';

/** Larger data is previewed, not edited. */
export const EDITABLE_BYTES = 512 * 1024;
export const TYPED_DATA_NAME = 'data.csv';

export interface Input {
  /** What the core is given. A file that was opened stays the bytes that it was. */
  file: File;
  /** The same bytes for an editor, with any byte-order mark, if they are few and in UTF-8. */
  text?: string;
  /** It was pasted or typed, and is likely to be pasted back beside where it came from. */
  isPasted?: boolean;
}

export function textInput(text: string, name = TYPED_DATA_NAME): Input {
  const file = new File([text], name);
  return { file, text: file.size <= EDITABLE_BYTES ? text : undefined };
}

export const pastedInput = (text: string): Input => ({ ...textInput(text), isPasted: true });

/** Text that gives the very same bytes back, if there is such. */
function asText(bytes: ArrayBuffer): string | undefined {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  return text.includes('\ufffd') ? undefined : text;
}

export async function fileInput(file: File): Promise<Input> {
  if (file.size > EDITABLE_BYTES) return { file };
  // A copy, as a browser will not read a file again once it has changed on the disk.
  const bytes = await file.arrayBuffer();
  return { file: new File([bytes], file.name), text: asText(bytes) };
}

export async function toStored({ file }: Input): Promise<StoredFile> {
  const bytes = await file.arrayBuffer();
  const text = asText(bytes);
  return { name: file.name, ...(text === undefined ? { base64: toBase64(new Uint8Array(bytes)) } : { text }) };
}

export function fromStored(stored: StoredFile): Input {
  if ('text' in stored) return textInput(stored.text, stored.name);
  return { file: new File([fromBase64(stored.base64)], stored.name) };
}
