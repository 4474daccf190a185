// Forms that keep, order or add rows.
import { useState } from 'preact/hooks';
import { ActionForm } from '../ActionForm.tsx';
import { CALENDAR_UNITS, Input, Radios, Select, Ticks } from '../fields.tsx';
import { useTarget } from '../target.ts';

export function Range() {
  const { menu, range } = useTarget();
  const [from, setFrom] = useState(range?.from ?? menu.days?.[0] ?? '');
  const [to, setTo] = useState(range?.to ?? menu.days?.[1] ?? '');
  const hasTimes = range?.from.includes('T');
  const [type, unit] = hasTimes ? (['datetime-local', 'second'] as const) : (['date', 'day'] as const);
  return (
    <ActionForm action={{ kind: 'range', from, to }}>
      <div class={hasTimes ? 'field-column' : 'field-row'}>
        <Input label={`First ${unit}`} type={type} value={from} onChange={setFrom} />
        <Input label={`Last ${unit}`} type={type} value={to} onChange={setTo} />
      </div>
      <p class="muted">The whole of the last {unit} is kept. Rows without a date are not.</p>
    </ActionForm>
  );
}

export function Sort() {
  const { menu } = useTarget();
  const [order, setOrder] = useState('up');
  const [up, down] = menu.hasDates
    ? ['Earliest first', 'Latest first']
    : ['Smallest first, or A to Z', 'Largest first, or Z to A'];
  return (
    <ActionForm action={{ kind: 'sort', descending: order === 'down' }}>
      <Radios
        label="Order"
        value={order}
        onChange={setOrder}
        options={[
          ['up', up],
          ['down', down],
        ]}
      />
    </ActionForm>
  );
}

export function Distinct() {
  const { menu } = useTarget();
  const [sameness, setSameness] = useState('rows');
  const options = [
    ['rows', 'Are the same in every column'],
    ['cells', `Have the same “${menu.name}”`],
  ] as const;
  return (
    <ActionForm action={{ kind: 'distinct', rows: sameness === 'rows' }}>
      <Radios label="Keep the first of rows that" value={sameness} onChange={setSameness} options={options} />
    </ActionForm>
  );
}

export function Fill() {
  const { menu } = useTarget();
  const [unit, setUnit] = useState(menu.grouping?.[0] ?? 'Day');
  const [by, setBy] = useState('');
  const [zeros, setZeros] = useState<string[]>([]);
  const unitOptions = menu.hasTimes ? ['Minute', 'Hour', ...CALENDAR_UNITS] : CALENDAR_UNITS;
  return (
    <ActionForm action={{ kind: 'fill', unit, by: by || undefined, zeros }}>
      <div class="field-row">
        <Select label="A row for each" value={unit} onChange={setUnit} options={unitOptions} />
        {menu.labels.length > 0 && (
          <Select label="And for each" value={by} onChange={setBy} options={[['', 'Nothing else'], ...menu.labels]} />
        )}
      </div>
      <Ticks label="In the new rows, put 0 in" value={zeros} onChange={setZeros} options={menu.numbers} />
    </ActionForm>
  );
}
