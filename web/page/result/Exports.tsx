import type { Result } from '../../engine/result.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Menu, type MenuItem } from '../../ui/Menu.tsx';
import { count } from '../../ui/words.ts';
import { openDialog } from '../dialogs/open.tsx';
import { copyAndTell, copyTable, download, downloadName, downloadTable } from '../state/exporting.ts';
import { result } from '../state/running.ts';
import { type ResultTab, table } from '../state/view.ts';

const when = (condition: unknown, ...items: MenuItem[]) => (condition ? items : []);

/** The first is what the Copy button does. */
function copyItems(ran: Result, tab: ResultTab): MenuItem[] {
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

function downloadItems(ran: Result): MenuItem[] {
  const view = table.value;
  const { outputBytes, rejects } = ran.run;
  const formats = ['csv', 'tsv', 'json'] as const;
  return [
    ...(view ? formats.map((format) => ({ title: format.toUpperCase(), run: () => downloadTable(view, format) })) : []),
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

export function Exports({ tab, disabled }: { tab: ResultTab; disabled: boolean }) {
  const ran = disabled ? undefined : result.value;
  const copies = ran ? copyItems(ran, tab) : [];
  const downloads = ran ? downloadItems(ran) : [];
  return (
    <div class="actions exports">
      <div class="split-button">
        <Button icon="copy" title={copies[0]?.title} disabled={!copies.length} onClick={() => copies[0].run()}>
          Copy
        </Button>
        <Menu label="Other ways to copy" items={copies} disabled={!copies.length}>
          <Icon name="down" />
        </Menu>
      </div>
      <Menu label="Download" items={downloads} disabled={!downloads.length}>
        <Icon name="download" />
        <span class="optional">Download</span>
      </Menu>
      <Button
        look="code-button"
        icon="code"
        title="The same run as code"
        disabled={!ran}
        onClick={() => openDialog('snippets')}
      >
        <span class="optional">Code</span>
      </Button>
    </div>
  );
}
