// Below the table: why the selected cell, and its column, were read as they were.
import type { TableView } from '../../engine/result.ts';
import type { Filter } from '../../engine/types.ts';
import { Fixes } from '../../findings/Fixes.tsx';
import type { Cursor } from '../../table/Table.tsx';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { number, sentence } from '../../ui/words.ts';
import { openDialog } from '../dialogs/open.tsx';
import { closeInspector, cursor, filter, reportColumn } from '../state/view.ts';
import { Report } from './Report.tsx';

async function detailAt(view: TableView, only: Filter | undefined, { position, column }: Cursor) {
  const [{ index }] = await view.rows(only, position, 1);
  const { script } = view.result.job;
  return { ...(await view.cell(index, column)), row: index, column: view.info.columns[column], script };
}

function CellDetails({ view, at }: { view: TableView; at: Cursor }) {
  const cell = useAnswer(() => detailAt(view, filter.value, at), [view, at]);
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
              {written && (
                <button
                  type="button"
                  class="link"
                  onClick={() => openDialog('lab', { sample: written, pattern: format })}
                >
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

/** The keyboard's place is about to go, so it moves to the table. */
function close(): void {
  document.querySelector<HTMLElement>('.table-area .grid')?.focus();
  closeInspector();
}

export function Inspector({ view }: { view: TableView }) {
  const column = cursor.value?.column ?? reportColumn.value;
  if (column === undefined) return null;
  const isDates = view.info.columns[column].counts !== undefined;
  if (!cursor.value && !isDates) return null;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside
    <div class="inspector" onKeyDown={(event) => event.key === 'Escape' && close()}>
      <div class="inspector-sections" role="group" aria-label="Details" tabIndex={0}>
        {cursor.value && <CellDetails view={view} at={cursor.value} />}
        {isDates && <Report key={column} view={view} column={column} />}
      </div>
      <Button look="quiet" icon="close" title="Close the details" onClick={close} />
    </div>
  );
}
