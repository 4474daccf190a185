// Data from files, the clipboard and addresses.

import { assist } from '../../engine/assist.ts';
import { fileInput, type Input, pastedInput } from '../../link/input.ts';
import { size } from '../../ui/words.ts';
import { addFiles, replaceData } from '../state/editing.ts';
import { warn, warnOf } from '../state/notices.ts';
import { work } from '../state/work.ts';

export const MAX_BYTES = 512 * 2 ** 20;

export const tooLarge = (name: string) =>
  new Error(`“${name}” is over the limit of 512 MB. The command line has no limit.`);

async function read(file: File) {
  if (file.size > MAX_BYTES) throw tooLarge(`${file.name} (${size(file.size)})`);
  return fileInput(file);
}

/** The first file becomes `<data>`, unless the script names it. FileRead can open the others. */
export async function openFiles(files: File[], role: 'data' | 'extra' = 'data'): Promise<void> {
  try {
    const inputs = await Promise.all(files.map(read));
    const { script, data: open } = work.value;
    const isNamed = await Promise.all(inputs.map(({ file }) => assist('readsFile', script, file.name)));
    const isData = ({ file }: Input, index: number) => !isNamed[index] || file.name === open.file.name;
    const data = role === 'data' ? inputs.find(isData) : undefined;
    const others = inputs.filter((input) => input !== data);
    if (data) replaceData(data, others);
    else addFiles(others);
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
