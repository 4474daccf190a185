import { useState } from 'preact/hooks';
import { ActionForm } from '../ActionForm.tsx';
import { Chart } from '../Chart.tsx';
import { CALENDAR_UNITS, Select, Ticks } from '../fields.tsx';
import { useTarget } from '../target.ts';

export function Group() {
  const { menu } = useTarget();
  const [unit, setUnit] = useState(menu.grouping?.[0] ?? 'Month');
  const [totals, setTotals] = useState(menu.grouping?.[1] ?? []);
  return (
    <ActionForm
      action={{ kind: 'group', unit: menu.hasDates ? unit : undefined, totals }}
      extra={(table) => <Chart table={table} by={menu.name} />}
    >
      {menu.hasDates && <Select label="One row for each" value={unit} onChange={setUnit} options={CALENDAR_UNITS} />}
      <Ticks label="Count its rows, and total" value={totals} onChange={setTotals} options={menu.totals} />
      {!menu.totals.length && <p class="muted">Rows are counted. To total a column too, read it as numbers first.</p>}
    </ActionForm>
  );
}

/** For a table that is grouped already. */
export function GroupChart() {
  const { view, menu } = useTarget();
  return (
    <div class="form-fields">
      <Chart table={view} by={menu.name} />
    </div>
  );
}
