// Every saved document, to reopen, rename or delete.
import { useEffect, useRef, useState } from 'preact/hooks';
import { Banner } from '../../ui/Banner.tsx';
import { Button } from '../../ui/Button.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { size, timeOf } from '../../ui/words.ts';
import { openDocument } from '../documents/document.ts';
import { list, remove, rename } from '../documents/library.ts';
import { openBlank, openSaved } from '../documents/opening.ts';
import type { DocumentRecord } from '../documents/records.ts';
import { closeDialog } from '../state/dialog.ts';
import { Dialog } from './Dialog.tsx';
import { SearchBox, search } from './Search.tsx';

function Entry({ record, change }: { record: DocumentRecord; change: (action: () => Promise<void>) => void }) {
  const { id, name, title, savedAt, bytes } = record;
  const [mode, setMode] = useState<'renaming' | 'deleting'>();
  const item = useRef<HTMLLIElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const wasChanging = useRef(false);
  const label = name ?? title;
  const isOpen = id === openDocument.value.id;

  useEffect(() => {
    if (mode || wasChanging.current) item.current?.querySelector<HTMLElement>('input, button')?.focus();
    field.current?.select();
    wasChanging.current = mode !== undefined;
  }, [mode]);

  function saveName() {
    const typed = field.current?.value.trim();
    change(() => rename(id, typed || undefined));
    setMode(undefined);
  }

  async function discard() {
    await remove(id);
    if (isOpen) openBlank();
  }

  function reopen() {
    closeDialog();
    if (!isOpen) openSaved(id);
  }

  const cancel = <Button onClick={() => setMode(undefined)}>Cancel</Button>;
  return (
    <li ref={item} aria-label={label}>
      {mode === 'renaming' && (
        <>
          <input
            ref={field}
            aria-label="Name"
            defaultValue={label}
            onKeyUp={(event) => event.key === 'Enter' && field.current?.value !== label && saveName()}
          />
          {cancel}
          <Button look="primary" onClick={saveName}>
            Save
          </Button>
        </>
      )}
      {mode === 'deleting' && (
        <>
          <span>Delete “{label}” with its script and data? This cannot be undone.</span>
          {cancel}
          <Button look="danger" onClick={() => change(discard)}>
            Delete
          </Button>
        </>
      )}
      {!mode && (
        <>
          <button type="button" class="document" onClick={reopen}>
            <b>{label}</b>
            <span class="muted">
              {[isOpen && 'Open now', timeOf(savedAt), bytes && size(bytes)].filter(Boolean).join(' · ')}
            </span>
          </button>
          <Button look="quiet" onClick={() => setMode('renaming')}>
            Rename
          </Button>
          <Button look="quiet" onClick={() => setMode('deleting')}>
            Delete
          </Button>
        </>
      )}
    </li>
  );
}

export default function Documents() {
  const [changed, setChanged] = useState<{ error?: string }>({});
  const [query, setQuery] = useState('');
  const records = useAnswer(list, [changed]);
  const found = search(records ?? [], query, ({ name, title, script }) => [name ?? title, title, script]);
  const change = (action: () => Promise<void>) =>
    action().then(
      () => setChanged({}),
      (error: Error) => setChanged({ error: error.message }),
    );
  return (
    <Dialog title="Documents" tools={<SearchBox label="Search" onSearch={setQuery} />}>
      <div role="alert">{changed.error && <Banner tone="error">{changed.error}</Banner>}</div>
      <ul class="documents">
        {found.map((record) => (
          <Entry key={record.id} record={record} change={change} />
        ))}
      </ul>
      {records && !found.length && (
        <p class="placeholder">{query ? 'No document has those words.' : 'Nothing is saved yet.'}</p>
      )}
      <p class="muted">Documents are kept in this browser alone, with their data, until you delete them.</p>
    </Dialog>
  );
}
