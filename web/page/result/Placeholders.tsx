// What the result pane shows when there is no result.

import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { number, SHORTCUT_KEY } from '../../ui/words.ts';
import { openDialog } from '../dialogs/open.tsx';
import { chooseFiles, pasteFromClipboard } from '../panes/importing.ts';
import { busy, progress, result, sniffed, status } from '../state/running.ts';

export function AwaitingData() {
  return (
    <div class="placeholder">
      <Icon name="file" />
      <h3>Paste a column of dates</h3>
      <p>
        Press {SHORTCUT_KEY}+V anywhere, or drop a file. Each date is read right or it is flagged, and you get a script
        that does it again.
      </p>
      <div class="actions">
        <Button onClick={pasteFromClipboard}>Paste</Button>
        <Button onClick={() => chooseFiles('data')}>Open a file</Button>
        <Button onClick={() => openDialog('examples')}>See the examples</Button>
      </div>
    </div>
  );
}

function whyNoResult(): string {
  if (busy.value) return 'Working…';
  if (status.value === 'stopped') return `The run was stopped. ${SHORTCUT_KEY}+Enter starts it again.`;
  if (status.value === 'held') return `The last run was slow, so this one waits for ${SHORTCUT_KEY}+Enter.`;
  return result.value?.run.ok ? 'This script makes no table. See its output.' : 'The script did not get this far.';
}

export function NoResult() {
  return <p class="placeholder">{whyNoResult()}</p>;
}

export function Running() {
  const { step, done = 0, total = 0 } = progress.value ?? {};
  return (
    <div class="running">
      <span>
        {sniffed.value ? 'Running' : 'Loading'}
        {step && ` ${step}`}
        {total > 0 ? `: ${number(Math.floor((100 * done) / total))}%` : '…'}
      </span>
      {total > 0 ? (
        <progress key="known" aria-label="Progress" value={done} max={total} />
      ) : (
        <progress aria-label="Progress" />
      )}
    </div>
  );
}
