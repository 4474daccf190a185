// Copying and downloading.
import type { TableView } from '../../engine/result.ts';
import type { ExportFormat } from '../../engine/types.ts';
import { count } from '../../ui/words.ts';
import { showToast, warn, warnOf } from './notices.ts';
import { sniffed } from './running.ts';
import { work } from './work.ts';

/** Long enough for any browser to have started the download. */
const DOWNLOAD_LIFE_MS = 60_000;

export function flaggedCells({ info }: TableView): number {
  return info.columns.reduce((sum, { counts }) => sum + (counts ? counts.ambiguous + counts.invalid : 0), 0);
}

/** Whether it was copied. Safari only lets a click start a copy, so text that is still to come is handed over as a promise. */
export async function copy(text: string | Promise<Blob>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    return true;
  } catch {
    return false;
  }
}

export async function copyAndTell(text: string | Promise<Blob>, done: string): Promise<void> {
  if (await copy(text)) showToast(done);
  else warn('The browser did not let the page copy. Use Download instead.');
}

export async function download(name: string, content: Promise<Blob>): Promise<void> {
  const blob = await content.catch(warnOf);
  if (!blob) return;
  // An untyped file keeps its name: browsers add ".txt" to plain text.
  const href = URL.createObjectURL(blob.slice(0, blob.size, 'application/octet-stream'));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

export const downloadName = (ending: string): string =>
  `${work.value.data.file.name.replace(/\.[^.]*$/, '')}-${ending}`;

/** Data that came without a header goes back without the made-up one, so that it lines up beside the original. */
function wantsHeader({ info }: TableView): boolean {
  const input = sniffed.value;
  return input?.csv?.header !== false || info.columns.some(({ name }) => !input.columns.includes(name));
}

function flagNote(view: TableView): string {
  const flagged = flaggedCells(view);
  return flagged ? `, with ${count(flagged, 'flagged cell')} left as written` : '';
}

export function copyTable(view: TableView, format: ExportFormat): Promise<void> {
  return copyAndTell(
    view.export(format, wantsHeader(view)),
    `Copied ${count(view.info.rows, 'row')}${flagNote(view)}.`,
  );
}

export function downloadTable(view: TableView, format: 'csv' | 'json'): Promise<void> {
  const flagged = flaggedCells(view) > 0;
  if (flagged) showToast(`Downloading ${count(view.info.rows, 'row')}${flagNote(view)}.`);
  return download(downloadName(`${flagged ? 'flagged' : 'result'}.${format}`), view.export(format));
}
