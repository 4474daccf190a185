import { EditorView, type ViewUpdate } from '@codemirror/view';
import { Editor } from '../../editor/Editor.tsx';
import { EDITABLE_BYTES, pastedInput, textInput } from '../../link/input.ts';
import { openDocument } from '../documents/document.ts';
import { typeData } from '../state/editing.ts';
import { isExampleData } from '../state/examples.ts';
import { editorHandles } from '../state/undo.ts';
import { work } from '../state/work.ts';
import { openFiles, pasteData } from './importing.ts';

const PLACEHOLDER = 'Paste a column of dates, cells from a spreadsheet or CSV. Or drop a file.';

/** Takes the pastes that are new data rather than an edit, and those too large for the editor. */
const wholePastes = EditorView.domEventHandlers({
  paste({ clipboardData }, { state }) {
    const text = clipboardData?.getData('text/plain') ?? '';
    const { from, to } = state.selection.main;
    const overExample = isExampleData(work.value.data.file) && text.trim().includes('\n');
    if (!text && clipboardData?.files.length) openFiles([...clipboardData.files]);
    else if (overExample || (text && to - from === state.doc.length)) pasteData(text);
    else if (text.length > EDITABLE_BYTES) pasteData(state.sliceDoc(0, from) + text + state.sliceDoc(to));
    else return false;
    return true;
  },
});

const BYTE_ORDER_MARK = '\ufeff';

/** The editor holds neither a byte-order mark nor carriage returns. An edit of one cell must not take them from a file. */
function savedLike(original: string, edited: string): string {
  const hasReturns = original.includes('\r\n') && !/(?<!\r)\n/.test(original);
  return (
    (original.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '') +
    (hasReturns ? edited.replaceAll('\n', '\r\n') : edited)
  );
}

/** Whether nothing is left of the text, or little but its header beside lines that are new. */
function bringsNewData({ changes, startState: { doc } }: ViewUpdate): boolean {
  let [kept, hasNewLines] = [doc.length, false];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    kept -= to - from;
    hasNewLines ||= inserted.lines > 1;
  });
  return kept < doc.length && (kept === 0 || (hasNewLines && kept <= Math.max(doc.length / 2, doc.line(1).length + 1)));
}

function onEdit(text: string, update: ViewUpdate): void {
  const old = work.value.data;
  const isNew = bringsNewData(update);
  const isTyped = isNew || old.isPasted || !old.file.size || isExampleData(old.file);
  typeData(isTyped ? pastedInput(text) : textInput(savedLike(old.text ?? '', text), old.file.name), isNew);
}

export function DataEditor({ text }: { text: string }) {
  return (
    <Editor
      label="Data"
      value={text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text}
      onChange={onEdit}
      placeholder={PLACEHOLDER}
      extensions={wholePastes}
      handleRef={editorHandles.data}
      history={openDocument.value.histories.data}
    />
  );
}
