import type { EditorView, ViewUpdate } from '@codemirror/view';
import { useEffect, useRef } from 'preact/hooks';
import { FIX_EVENT } from '../../editor/problems.ts';
import { ScriptEditor } from '../../editor/ScriptEditor.tsx';
import { openDocument } from '../documents/document.ts';
import { editScript } from '../state/editing.ts';
import { found, outdated, result, showStep, sniffed } from '../state/running.ts';
import { canUndoScript, editorHandles } from '../state/undo.ts';
import { revealed, table } from '../state/view.ts';

function showStepAt(offset: number): void {
  const step = result.value?.run.steps.findIndex(({ span }) => span.from === offset) ?? -1;
  if (result.value?.run.steps[step]?.rows !== undefined && !outdated.value) showStep(step);
}

function onEdit(script: string, { transactions }: ViewUpdate): void {
  const isEvent = (name: string) => transactions.some((change) => change.isUserEvent(name));
  editScript(script, isEvent(FIX_EVENT) ? 'clicked' : isEvent('undo') || isEvent('redo') ? 'undone' : 'typed');
}

/** The script editor, tied to the page's work and its last run. */
export function WorkEditor({ text }: { text: string }) {
  const editor = useRef<EditorView>(null);
  const view = table.value;
  const span = revealed.value;

  useEffect(() => {
    if (!span || !editor.current || span.to > editor.current.state.doc.length) return;
    editor.current.dispatch({ selection: { anchor: span.from, head: span.to }, scrollIntoView: true });
    editor.current.focus();
  }, [span]);

  const columns = new Set([...(sniffed.value?.columns ?? []), ...(view?.info.columns.map(({ name }) => name) ?? [])]);
  return (
    <ScriptEditor
      viewRef={editor}
      value={text}
      placeholder="A script appears here when you paste data. Or write one: <data> | FromCSV | ParseDates"
      columns={[...columns]}
      problems={found.value}
      shownStep={outdated.value ? undefined : view?.result.run.steps[view.step].span}
      onChange={onEdit}
      handleRef={editorHandles.script}
      history={openDocument.value.histories.script}
      onCanUndo={(canUndo) => (canUndoScript.value = canUndo)}
      onStepNameClick={showStepAt}
    />
  );
}
