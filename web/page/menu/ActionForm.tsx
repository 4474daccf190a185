// What every form has below its fields: the line that it would write, what its preview gave, and Apply.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TableView } from '../../engine/result.ts';
import type { Action, ScriptChange, ScriptProblem } from '../../engine/types.ts';
import { Button } from '../../ui/Button.tsx';
import { count, sentence } from '../../ui/words.ts';
import { Code } from '../dialogs/Code.tsx';
import { changeScript } from '../state/editing.ts';
import { preview, previewed } from '../state/running.ts';
import { useTarget } from './target.ts';
import { TYPING_PAUSE_MS, useReply } from './useReply.ts';

interface ActionFormProps {
  /** Undefined until the fields say enough. */
  action: Action | undefined;
  /** What is still to be chosen, while there is no action. */
  prompt?: string;
  /** More to show of the preview's table. */
  extra?: (table: TableView) => ComponentChildren;
  children?: ComponentChildren;
}

/** Brings the column that the action is about into view. A new one is at the end. */
function scrollTo(action: Action, table: TableView, { column }: ScriptChange): void {
  const isNew =
    (action.kind === 'add' || action.kind === 'lookUp') && table.info.columns.some(({ name }) => name === column);
  const grid = document.querySelector('.result .grid');
  if (isNew || action.kind === 'group')
    requestAnimationFrame(() => grid?.scrollTo({ left: isNew ? grid.scrollWidth : 0 }));
}

function Lines({ change: { added, removed } }: { change: ScriptChange }) {
  if (!added.length && !removed.length) return <p class="muted">The script does this already.</p>;
  return (
    <div class="script-lines" role="group" aria-label="Change to the script">
      {removed.map((line) => (
        <del key={line}>{line}</del>
      ))}
      {added.map((line) => (
        <ins key={line}>
          <Code script={line} />
        </ins>
      ))}
    </div>
  );
}

const worded = ({ message, hints }: ScriptProblem) => [message, ...hints].map((part) => `${sentence(part)}.`).join(' ');

export function ActionForm({ action, prompt, extra, children }: ActionFormProps) {
  const { view, column, close } = useTarget();
  const ask = () => action && view.result.query('applyAction', view.step, column, action);
  const { value: change, refusal, stale } = useReply(ask, JSON.stringify(action) ?? '', view, TYPING_PAUSE_MS);
  const [isSubmitted, setSubmitted] = useState(false);

  useEffect(() => preview(change?.script), [change]);

  const tried =
    change && previewed.value?.script === change.script && !previewed.value.busy ? previewed.value : undefined;
  const table = tried?.result?.table;
  const error = tried?.problems.find(({ severity }) => severity === 'error');
  const isKnown = ({ message }: ScriptProblem) => view.result.run.problems.some((old) => old.message === message);
  const warning = tried?.problems.find((problem) => problem !== error && !isKnown(problem));
  // Cells that reading flags are settled afterwards, with the table's own fixes.
  const onlyFlags = action?.kind.startsWith('read') && !!table?.flaggedCells;
  const isPending = action !== undefined && (stale || (change !== undefined && !tried));
  const canApply = !isPending && action !== undefined && tried !== undefined && (!error || onlyFlags);

  useEffect(() => {
    if (action && table && change) scrollTo(action, table, change);
  }, [table]);

  // Enter may be pressed before the preview has come.
  useEffect(() => {
    if (!isSubmitted || isPending) return;
    setSubmitted(false);
    if (!canApply) return;
    close();
    if (tried.script !== view.result.job.script) changeScript(tried.script);
  }, [isSubmitted, isPending]);

  function status() {
    if (!action) return prompt;
    if (isPending) return 'Working…';
    if (refusal || error) return <span class="refusal">{refusal ?? (error && worded(error))}</span>;
    const rows = table?.info.rows ?? 0;
    const before = view.result.table?.info.rows ?? rows;
    return (
      <>
        Preview: {count(rows, 'row')}
        {rows !== before && `, from ${count(before, 'row')}`}.{' '}
        {warning && <span class="caution">{worded(warning)}</span>}
      </>
    );
  }

  function onSubmit(event: Event) {
    event.preventDefault();
    setSubmitted(true);
  }

  return (
    <form onSubmit={onSubmit} aria-busy={isPending}>
      <div class="form-fields">
        {children}
        {previewed.value?.result?.table && !error && extra?.(previewed.value.result.table)}
        {action && change && <Lines change={change} />}
      </div>
      <div class="form-foot">
        <p role="status">{status()}</p>
        <Button onClick={close}>Cancel</Button>
        <button type="submit" class="button primary" disabled={!canApply && !isPending}>
          Apply
        </button>
      </div>
    </form>
  );
}
