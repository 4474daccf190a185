// Data from files, the clipboard and addresses.

import { fileInput, pastedInput } from '../../link/input.ts';
import { size } from '../../ui/words.ts';
import { addFiles, replaceData } from '../state/editing.ts';
import { warn, warnOf } from '../state/notices.ts';
import { work } from '../state/work.ts';

export const MAX_BYTES = 512 * 2 ** 20;
const WORKBOOK = /\.(xlsx?|xlsm|xlsb|ods|numbers)$/i;

export const tooLarge = (name: string) =>
  new Error(`“${name}” is over the limit of 512 MB. The command line has no limit.`);

async function read(file: File) {
  if (file.size > MAX_BYTES) throw tooLarge(`${file.name} (${size(file.size)})`);
  if (WORKBOOK.test(file.name))
    throw new Error(`“${file.name}” is a workbook. Copy its cells and paste them here, or save it as CSV.`);
  return fileInput(file);
}

/** The first file becomes `<data>`, unless the script names it. FileRead can open the others. */
export async function openFiles(files: File[], role: 'data' | 'extra' = 'data'): Promise<void> {
  try {
    const inputs = await Promise.all(files.map(read));
    const { script } = work.value;
    const isNamed = (name: string) => script.includes(`'${name}'`) || script.includes(`"${name}"`);
    const data = role === 'data' ? inputs.find(({ file }) => !isNamed(file.name)) : undefined;
    const others = inputs.filter((input) => input !== data);
    if (others.length) addFiles(others);
    if (data) replaceData(data);
  } catch (error) {
    warnOf(error as Error);
  }
}

export function chooseFiles(role: 'data' | 'extra'): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  picker.onchange = () => openFiles([...(picker.files ?? [])], role);
  picker.click();
}

export function pasteData(text: string): void {
  if (text.length > MAX_BYTES) warnOf(tooLarge('The pasted text'));
  else replaceData(pastedInput(text));
}

export async function pasteFromClipboard(): Promise<void> {
  try {
    const text = await navigator.clipboard.readText();
    if (text) pasteData(text);
    else warn('The clipboard holds no text.');
  } catch {
    warn('The browser did not let the page read the clipboard. Paste into the data pane instead.');
  }
}
