import { useEffect, useRef } from 'preact/hooks';
import { Icon } from '../../ui/Icon.tsx';
import { count, duration } from '../../ui/words.ts';
import { result, showStep } from '../state/running.ts';
import { pane, table } from '../state/view.ts';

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
    <ol ref={list} class="steps" aria-label="Steps">
      {steps.map(({ name, rows, ms, failed }, index) => (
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
        </li>
      ))}
    </ol>
  );
}
