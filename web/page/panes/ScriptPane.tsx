import { Button } from '../../ui/Button.tsx';
import { SHORTCUT_KEY } from '../../ui/words.ts';
import { askForSuggestion } from '../state/editing.ts';
import { status } from '../state/running.ts';
import { work } from '../state/work.ts';
import { LateEditor } from './LateEditor.tsx';

function note(): string {
  if (status.value === 'held') return `Slow script: ${SHORTCUT_KEY}+Enter runs it`;
  return work.value.origin === 'suggested' && work.value.data.file.size ? 'Suggested for this data' : '';
}

export function ScriptPane() {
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
      <LateEditor name="WorkEditor" text={work.value.script} />
    </section>
  );
}
