// A script's data or file, and its stored form.
import { fromBase64, type StoredFile, toBase64 } from './snapshot.ts';

/** Larger data is previewed, not edited, and is not saved between visits. */
export const EDITABLE_BYTES = 512 * 1024;
export const TYPED_DATA_NAME = 'data.csv';

/** `text` is there when the file is small and in UTF-8. */
export interface Input {
  file: File;
  text?: string;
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

export function fromStored(stored: StoredFile): Input {
  if ('text' in stored) return textInput(stored.text, stored.name);
  return { file: new File([fromBase64(stored.base64)], stored.name) };
}
