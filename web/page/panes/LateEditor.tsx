import { openDocument } from '../documents/document.ts';
import { editors } from '../state/late.ts';

/** Plain text until the editors have loaded. */
export function LateEditor({ name, text }: { name: 'DataEditor' | 'WorkEditor'; text: string }) {
  const Editor = editors.value?.[name];
  if (Editor) return <Editor key={openDocument.value.lineage} text={text} />;
  return <pre class="plain-text">{text.split('\n', 60).join('\n')}</pre>;
}
