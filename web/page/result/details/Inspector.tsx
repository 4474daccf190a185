// Below the table: why the selected cell, and its column, were read as they were.
import type { TableView } from '../../../engine/result.ts';
import { CellDetails } from '../../../findings/CellDetails.tsx';
import { Button } from '../../../ui/Button.tsx';
import { openDialog } from '../../dialogs/open.tsx';
import { closeInspector, cursor, filter, reportColumn } from '../../state/view.ts';
import { Report } from './Report.tsx';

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
        {cursor.value && (
          <CellDetails
            view={view}
            at={cursor.value}
            filter={filter.value}
            onTry={(sample, pattern) => openDialog('lab', { sample, pattern })}
          />
        )}
        {isDates && <Report key={column} view={view} column={column} />}
      </div>
      <Button look="quiet" icon="close" title="Close the details" onClick={close} />
    </div>
  );
}
