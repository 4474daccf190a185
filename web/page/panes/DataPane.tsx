import { EDITABLE_BYTES, textInput } from '../../link/input.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { size } from '../../ui/words.ts';
import { openDialog } from '../dialogs/open.tsx';
import { removeFile, replaceData } from '../state/editing.ts';
import { editors } from '../state/late.ts';
import { sniffed } from '../state/running.ts';
import { work } from '../state/work.ts';
import { chooseFiles, pasteFromClipboard } from './importing.ts';
import { LateEditor } from './LateEditor.tsx';

function Preview({ file }: { file: File }) {
  const text = file.size > EDITABLE_BYTES ? 'Data this large' : 'A file that is not UTF-8';
  const what = sniffed.value?.sheet === undefined ? text : 'A workbook';
  return (
    <div class="preview">
      <p class="muted">The first lines only. {what} cannot be edited here; the script reads all of it.</p>
      <pre role="region" aria-label="Preview of the data" tabIndex={0}>
        {sniffed.value?.preview}
      </pre>
    </div>
  );
}

const OPEN_ITEMS = [
  { title: 'Open a file…', run: () => chooseFiles('data') },
  { title: 'Load a URL…', run: () => openDialog('url') },
  { title: 'Add files for the script…', run: () => chooseFiles('extra') },
];

/** The button is about to be disabled, so the keyboard moves to where new data goes. */
function clear(): void {
  replaceData(textInput(''));
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.data .cm-content')?.focus());
}

export function DataPane() {
  const { data, files } = work.value;
  const ReaderOptions = editors.value?.ReaderOptions;
  return (
    <section class="pane data" aria-label="Data pane">
      <div class="pane-head">
        <h2>Data</h2>
        <span class="pane-note">{data.file.size > 0 && `${data.file.name} · ${size(data.file.size)}`}</span>
        <Button look="quiet" title="Replace the data with the clipboard" onClick={pasteFromClipboard}>
          Paste
        </Button>
        <Button look="quiet" disabled={data.file.size === 0} onClick={clear}>
          Clear
        </Button>
        <Menu label="Open" look="quiet" items={OPEN_ITEMS}>
          Open
          <Icon name="down" />
        </Menu>
      </div>
      {data.text === undefined ? <Preview file={data.file} /> : <LateEditor name="DataEditor" text={data.text} />}
      <div class="pane-foot">
        {ReaderOptions && <ReaderOptions />}
        {files.map((input) => (
          <span key={input.file.name} class="file">
            <Icon name="file" />
            {input.file.name}
            <Button look="quiet" icon="close" title={`Remove ${input.file.name}`} onClick={() => removeFile(input)} />
          </span>
        ))}
      </div>
    </section>
  );
}
