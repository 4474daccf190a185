// Copying and downloading. The core writes the table, and says what it wrote.
import type { TableView } from '../../engine/result.ts';
import type { ExportAccount, ExportFormat } from '../../engine/types.ts';
import { copy } from '../../ui/clipboard.ts';
import { count } from '../../ui/words.ts';
import { showToast, warn, warnOf } from './notices.ts';
import { sniffed } from './running.ts';
import { work } from './work.ts';

/** Long enough for any browser to have started the download. */
const DOWNLOAD_LIFE_MS = 60_000;

async function copyOrWarn(content: Promise<Blob>): Promise<boolean> {
  const isCopied = await copy(content).catch(warnOf);
  if (isCopied === false) warn('The browser did not let the page copy. Use Download instead.');
  return isCopied === true;
}

export async function copyAndTell(content: Promise<Blob>, done: string): Promise<void> {
  if (await copyOrWarn(content)) showToast(done);
}

function save(name: string, blob: Blob): void {
  // An untyped file keeps its name: browsers add ".txt" to plain text.
  const href = URL.createObjectURL(blob.slice(0, blob.size, 'application/octet-stream'));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

export const download = (name: string, content: Promise<Blob>): Promise<void> =>
  content.then((blob) => save(name, blob), warnOf);

export const downloadName = (ending: string): string =>
  `${work.value.data.file.name.replace(/\.[^.]*$/, '')}-${ending}`;

/** Data that came without a header goes back without the made-up one, unless the script says otherwise. */
function wantsHeader({ info }: TableView): boolean {
  const input = sniffed.value;
  return input?.csv?.header !== false || info.columns.some(({ name }) => !input.columns.includes(name));
}

/** A warning stays until it is dismissed. */
function tell(verb: string, { rows, flagged, blanked, notes, warnings }: ExportAccount): void {
  const flags = [
    flagged && `${count(flagged, 'flagged cell')} left as written`,
    blanked && `${count(blanked, 'flagged cell')} left blank`,
  ].filter(Boolean);
  const done = `${verb} ${count(rows, 'row')}${flags.length ? `, with ${flags.join(' and ')}` : ''}.`;
  (warnings.length ? warn : showToast)([done, ...notes, ...warnings].join(' '));
}

export async function copyTable(view: TableView, format: ExportFormat): Promise<void> {
  const exported = view.export(format, false, wantsHeader(view));
  if (await copyOrWarn(exported.then(({ blob }) => blob))) tell('Copied', (await exported).account);
}

export function downloadTable(view: TableView, format: ExportFormat): Promise<void> {
  return view.export(format, true, wantsHeader(view)).then(({ blob, account }) => {
    const stage = account.after ? `after-${account.after}` : account.flagged ? 'flagged' : 'result';
    save(downloadName(`${stage}.${format}`), blob);
    tell('Downloaded', account);
  }, warnOf);
}
