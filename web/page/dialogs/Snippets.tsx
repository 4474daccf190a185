import { useState } from 'preact/hooks';
import { Banner } from '../../ui/Banner.tsx';
import { Button } from '../../ui/Button.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { download } from '../state/exporting.ts';
import { result } from '../state/running.ts';
import { work } from '../state/work.ts';
import { CopyButton, Dialog } from './Dialog.tsx';

const startOf = async (file: Blob) => new Uint8Array(await file.slice(0, 64).arrayBuffer());

export default function Snippets() {
  const { script, data } = work.value;
  const snippets = useAnswer(
    async () => result.value?.query('snippets', data.file.name, await startOf(data.file)),
    [result.value],
  );
  const [chosen, choose] = useState<string>();
  const shown = snippets?.find(({ title }) => title === chosen) ?? snippets?.[0];
  return (
    <Dialog title="Take it with you" size="large">
      {snippets && shown && (
        <div class="snippets">
          <Tabs
            label="Target"
            tabs={snippets.map(({ title }) => ({ id: title, title }))}
            selected={shown.title}
            onSelect={choose}
          />
          {shown.notes.map((note) => (
            <Banner key={note} tone={shown.code ? 'warning' : 'info'}>
              {note}
            </Banner>
          ))}
          {shown.code && (
            <pre class="code" role="tabpanel" aria-label={shown.title} tabIndex={0}>
              {shown.code}
            </pre>
          )}
          <div class="actions">
            <Button icon="download" onClick={() => download('script.scl', Promise.resolve(new Blob([script])))}>
              script.scl
            </Button>
            <CopyButton look="primary" text={shown.code}>
              Copy the code
            </CopyButton>
          </div>
        </div>
      )}
    </Dialog>
  );
}
