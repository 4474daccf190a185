// The entries of the Copy and Download menus.
import type { Result } from '../../engine/result.ts';
import type { MenuItem } from '../../ui/Menu.tsx';
import { count } from '../../ui/words.ts';
import { openDialog } from '../dialogs/open.tsx';
import { copyAndTell, copyTable, download, downloadName, downloadTable } from '../state/exporting.ts';
import { type ResultTab, table } from '../state/view.ts';

const TEXT_FILES = [
  ['CSV', 'csv'],
  ['TSV', 'tsv'],
  ['JSON', 'json'],
] as const;
const WORKBOOK = ['Excel workbook', 'xlsx'] as const;

const when = (condition: unknown, ...items: MenuItem[]) => (condition ? items : []);

/** The first is what the Copy button does. */
export function copyItems(ran: Result, tab: ResultTab): MenuItem[] {
  const view = table.value;
  const output = when(ran.run.outputBytes, {
    title: 'The output text',
    run: () => copyAndTell(ran.blob('output', false), 'Copied the output.'),
  });
  if (!view) return output;
  const formats = [
    { title: 'For a spreadsheet (TSV)', run: () => copyTable(view, 'tsv') },
    { title: 'As CSV', run: () => copyTable(view, 'csv') },
    { title: 'As Markdown', run: () => copyTable(view, 'markdown') },
  ];
  return tab === 'output' ? [...output, ...formats] : [...formats, ...output];
}

export function downloadItems(ran: Result): MenuItem[] {
  const view = table.value;
  const { outputBytes, rejects } = ran.run;
  const formats = ran.run.givesWorkbook ? [WORKBOOK, ...TEXT_FILES] : [...TEXT_FILES, WORKBOOK];
  return [
    ...(view ? formats.map(([title, format]) => ({ title, run: () => downloadTable(view, format) })) : []),
    ...when(rejects, {
      title: `Rejects (${count(rejects, 'row')})`,
      run: () => download(downloadName('rejects.csv'), ran.blob('rejects')),
    }),
    ...when(outputBytes, {
      title: 'The output text',
      run: () => download(downloadName('output.txt'), ran.blob('output', true)),
    }),
    { title: 'The same run as code…', startsGroup: true, run: () => openDialog('snippets') },
  ];
}
