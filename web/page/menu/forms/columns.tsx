// Forms that rename, remove or bring in columns.
import { useState } from 'preact/hooks';
import type { OtherFile } from '../../../engine/types.ts';
import { Button } from '../../../ui/Button.tsx';
import { chooseFiles } from '../../panes/importing.ts';
import { ActionForm } from '../ActionForm.tsx';
import { Input, Select, Ticks } from '../fields.tsx';
import { useTarget } from '../target.ts';
import { useReply } from '../useReply.ts';

export function Rename() {
  const { menu } = useTarget();
  const [name, setName] = useState(menu.name);
  return (
    <ActionForm action={name === menu.name ? undefined : { kind: 'rename', name }} prompt="Type a new name.">
      <Input label="New name" value={name} onChange={setName} />
    </ActionForm>
  );
}

export const Remove = () => <ActionForm action={{ kind: 'remove' }} />;

/** The column of the same name, or else the first. */
const likelyKey = ({ columns }: OtherFile, name: string) =>
  columns.find((column) => column.toLowerCase() === name.toLowerCase()) ?? columns[0];

export function LookUp() {
  const { view, menu } = useTarget();
  const { files, data, settings } = view.result.job;
  const names = files.filter((file) => file !== data).map((file) => file.name);
  const [wanted, setWanted] = useState({ file: '', key: '', columns: undefined as string[] | undefined });
  const file = names.includes(wanted.file) ? wanted.file : names.at(-1);
  const reply = useReply(() => (file ? view.result.query('otherFile', file, settings) : undefined), file ?? '', view);
  const other = reply.stale ? undefined : reply.value;
  const key = other && (other.columns.includes(wanted.key) ? wanted.key : likelyKey(other, menu.name));
  const offered = other?.columns.filter((column) => column !== key) ?? [];
  const columns = offered.filter((column) => wanted.columns?.includes(column) ?? true);
  return (
    <ActionForm
      action={
        file && other && key !== undefined ? { kind: 'lookUp', file, reader: other.reader, key, columns } : undefined
      }
      prompt={file ? reply.refusal : 'Open the file to look in.'}
    >
      <div class="field-row">
        {file && (
          <Select
            label="File"
            value={file}
            onChange={(file) => setWanted({ file, key: '', columns: undefined })}
            options={names}
          />
        )}
        <Button icon="file" onClick={() => chooseFiles('extra')}>
          {file ? 'Open another' : 'Open a file'}
        </Button>
      </div>
      {other && (
        <Select
          label={`Match “${menu.name}” with its`}
          value={key ?? ''}
          onChange={(key) => setWanted({ ...wanted, key })}
          options={other.columns}
        />
      )}
      <Ticks
        label="Bring in"
        value={columns}
        onChange={(columns) => setWanted({ ...wanted, columns })}
        options={offered}
      />
    </ActionForm>
  );
}
