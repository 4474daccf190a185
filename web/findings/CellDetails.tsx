// Why one cell was read as it was, and what else it could be.
import type { TableView } from '../engine/result.ts';
import type { Filter } from '../engine/types.ts';
import type { Cursor } from '../table/Table.tsx';
import { Icon } from '../ui/Icon.tsx';
import { useAnswer } from '../ui/useAnswer.ts';
import { number, sentence } from '../ui/words.ts';
import { Fixes } from './Fixes.tsx';

async function detailAt(view: TableView, only: Filter | undefined, { position, column }: Cursor) {
  const [{ index }] = await view.rows(only, position, 1);
  const { script } = view.result.job;
  return { ...(await view.cell(index, column)), row: index, column: view.info.columns[column], script };
}

interface CellDetailsProps {
  view: TableView;
  at: Cursor;
  filter?: Filter;
  /** Opens the pattern lab on the cell. */
  onTry?: (sample: string, pattern?: string) => void;
}

export function CellDetails({ view, at, filter, onTry }: CellDetailsProps) {
  const cell = useAnswer(() => detailAt(view, filter, at), [view, at]);
  if (!cell) return <section />;
  const { state, text, original, format, reason, readings, fixes, script } = cell;
  const flagged = state === 'ambiguous' || state === 'invalid';
  const written = original ?? (flagged ? text : undefined);
  return (
    <section aria-label="Cell" aria-live="polite">
      <h3>
        Row {number(cell.row + 1)}
        {cell.column.counts && (
          <span class="state" data-state={state}>
            <Icon name={state} />
            {state}
          </span>
        )}
      </h3>
      <dl>
        {written !== undefined && (
          <>
            <dt>Written</dt>
            <dd>
              <code>{written}</code>{' '}
              {written && onTry && (
                <button type="button" class="link" onClick={() => onTry(written, format)}>
                  try in the lab
                </button>
              )}
            </dd>
          </>
        )}
        {!flagged && (
          <>
            <dt>Value</dt>
            <dd>{text ? <code>{text}</code> : <span class="muted">none</span>}</dd>
          </>
        )}
        {format && (
          <>
            <dt>Format</dt>
            <dd>
              <code>{format}</code>
            </dd>
          </>
        )}
        {reason && (
          <>
            <dt>Why</dt>
            <dd>{sentence(reason)}</dd>
          </>
        )}
        {readings.length > 0 && <dt>Could be</dt>}
        {readings.map(({ value, fix }) => (
          <dd key={value} class="reading">
            <code>{value}</code>
            {fix && <Fixes script={script} fixes={[fix]} settles />}
          </dd>
        ))}
      </dl>
      <div class="actions">
        <Fixes script={script} fixes={fixes} settles />
      </div>
    </section>
  );
}
