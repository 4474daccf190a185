import type { EditorView } from '@codemirror/view';
import { useEffect, useRef } from 'preact/hooks';
import { FIX_EVENT } from '../../editor/problems.ts';
import { ScriptEditor } from '../../editor/ScriptEditor.tsx';
import { Button } from '../../ui/Button.tsx';
import { SHORTCUT_KEY } from '../../ui/words.ts';
import { askForSuggestion, editScript } from '../state/editing.ts';
import { found, outdated, result, showStep, sniffed, status } from '../state/running.ts';
import { revealed, table } from '../state/view.ts';
import { work } from '../state/work.ts';

function showStepAt(offset: number): void {
  const step = result.value?.run.steps.findIndex(({ span }) => span.from === offset) ?? -1;
  if (result.value?.run.steps[step]?.rows !== undefined && !outdated.value) showStep(step);
}

function note(): string {
  if (status.value === 'held') return `Slow script: ${SHORTCUT_KEY}+Enter runs it`;
  return work.value.origin === 'suggested' && work.value.data.file.size ? 'Suggested for this data' : '';
}

export function ScriptPane() {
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
    <section class="pane script" aria-label="Script pane">
      <div class="pane-head">
        <h2>Script</h2>
        <span class="pane-note">{note()}</span>
        <Button
          look="quiet"
          icon="spark"
          title={`Replace the script with one for this data (${SHORTCUT_KEY}+Z in the editor brings it back)`}
          disabled={work.value.data.file.size === 0}
          onClick={askForSuggestion}
        >
          Suggest
        </Button>
      </div>
      <ScriptEditor
        viewRef={editor}
        value={work.value.script}
        placeholder="A script appears here when you paste data. Or write one: <data> | FromCSV | ParseDates"
        columns={[...columns]}
        problems={found.value}
        shownStep={outdated.value ? undefined : view?.result.run.steps[view.step].span}
        onChange={(script, { transactions }) =>
          editScript(script, transactions.some((change) => change.isUserEvent(FIX_EVENT)) ? 'clicked' : 'typed')
        }
        onStepNameClick={showStepAt}
      />
    </section>
  );
}
