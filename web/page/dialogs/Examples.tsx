import { useState } from 'preact/hooks';
import { openExample } from '../documents/opening.ts';
import { closeDialog } from '../state/dialog.ts';
import { exampleWork, readExamples } from '../state/examples.ts';
import { Dialog } from './Dialog.tsx';
import { SearchBox, search } from './Search.tsx';

const EXAMPLES = readExamples(
  import.meta.glob<string>('/examples/*/{script.scl,data.*}', { query: '?raw', import: 'default', eager: true }),
);

export default function Examples() {
  const [query, setQuery] = useState('');
  const found = search(EXAMPLES, query, ({ title, script, data }) => [title, script, data?.text ?? '']);
  return (
    <Dialog title="Examples" size="large" tools={<SearchBox label="Search the examples" onSearch={setQuery} />}>
      <ul class="gallery">
        {found.map((example) => (
          <li key={example.title}>
            <button
              type="button"
              onClick={() => {
                closeDialog();
                openExample(example.title, exampleWork(example));
              }}
            >
              <b>{example.title}</b>
              <span>{example.about}</span>
              {example.data && <code aria-hidden="true">{example.data.text.split('\n', 3).join('\n')}</code>}
            </button>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="placeholder">No example has those words.</p>}
    </Dialog>
  );
}
