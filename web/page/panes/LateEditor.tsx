// CodeMirror is most of the page's script, and the first result does not need it.
import { signal } from '@preact/signals';
import { openDocument } from '../documents/document.ts';
import { offerReload } from '../state/offline.ts';

type Editors = typeof import('./editors.ts');

const editors = signal<Editors>();

export async function loadEditors(): Promise<void> {
  try {
    editors.value = await import('./editors.ts');
  } catch {
    offerReload('The editors could not be loaded.');
  }
}

/** Plain text until the editors have loaded. */
export function LateEditor({ name, text }: { name: keyof Editors; text: string }) {
  const Editor = editors.value?.[name];
  return Editor ? (
    <Editor key={openDocument.value.lineage} text={text} />
  ) : (
    <pre class="plain-text">{text.split('\n', 60).join('\n')}</pre>
  );
}
