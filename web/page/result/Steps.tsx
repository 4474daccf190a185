import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { count, duration, SHORTCUT_KEY } from '../../ui/words.ts';
import { outdated, result, showStep } from '../state/running.ts';
import { canUndoScript, undoScript } from '../state/undo.ts';
import { pane, table } from '../state/view.ts';
import { work } from '../state/work.ts';
import { removeStep } from './menu.ts';

/** The steps that ran. Each shows the table after it; one that gives no table shows the output. */
export function Steps() {
  const steps = result.value?.run.steps ?? [];
  const list = useRef<HTMLOListElement>(null);
  const shown = table.value?.step;

  useEffect(() => {
    list.current?.children[shown ?? 0]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [shown, pane.value]);

  if (!steps.length) return null;
  return (
    <div class="steps-row">
      <ol ref={list} class="steps" aria-label="Steps">
        {steps.map(({ name, span, rows, ms, failed }, index) => (
          <li key={index}>
            <button
              type="button"
              aria-pressed={shown === index}
              title={rows === undefined ? 'This step gives no table' : `Show the table after ${name}`}
              data-failed={failed}
              onClick={() => showStep(index)}
            >
              {failed && (
                <span role="img" aria-label="Stopped at">
                  <Icon name="warning" />
                </span>
              )}
              <b>{name}</b>{' '}
              <span class="muted">
                {rows !== undefined && `${count(rows, 'row')} · `}
                {duration(ms)}
              </span>
            </button>
            {shown === index && index > 0 && !name.startsWith('To') && !outdated.value && (
              <Button
                look="quiet"
                icon="close"
                title={`Remove ${name}`}
                onClick={() => removeStep(work.value.script, span)}
              />
            )}
          </li>
        ))}
      </ol>
      <Button
        look="quiet"
        icon="undo"
        title={`Undo the last change to the script (${SHORTCUT_KEY}+Z)`}
        disabled={!canUndoScript.value}
        onClick={undoScript}
      >
        Undo
      </Button>
    </div>
  );
}
