import { useState } from 'preact/hooks';
import type { Addition } from '../../../engine/types.ts';
import { ActionForm } from '../ActionForm.tsx';
import { Input, Radios, Select, units } from '../fields.tsx';
import { useTarget } from '../target.ts';

const KINDS = [
  ['part', 'A part of the date'],
  ['amount', 'The date plus an amount of time'],
  ['age', 'Age in years, today'],
  ['between', 'The time until another column'],
] as const;

const PARTS = [
  ['Year', 'Year'],
  ['Quarter', 'Quarter'],
  ['Month', 'Month, as a number'],
  ['MonthName', 'Month, by name'],
  ['IsoWeek', 'Week of the year (ISO)'],
  ['WeekdayName', 'Weekday, by name'],
  ['Weekday', 'Weekday, with Monday as 1'],
  ['Day', 'Day of the month'],
] as const;

export function Add() {
  const { menu } = useTarget();
  const [kind, setKind] = useState('part');
  const [part, setPart] = useState('Year');
  const [amount, setAmount] = useState('30');
  const [unit, setUnit] = useState('Day');
  const [end, setEnd] = useState(menu.dates[0]);
  const [name, setName] = useState('');
  const choices: Record<string, Addition | false> = {
    part: { kind: 'part', part },
    amount: /^-?\d{1,9}$/.test(amount) && { kind: 'amount', amount: Number(amount), unit },
    age: { kind: 'age' },
    between: end !== undefined && { kind: 'between', end, unit },
  };
  const what = choices[kind];
  const unitOptions = units('Day', 'Workday', 'Week', 'Month', 'Year', ...(menu.hasTimes ? ['Hour', 'Minute'] : []));
  const unitField = <Select label="Unit" value={unit} onChange={setUnit} options={unitOptions} />;
  return (
    <ActionForm
      action={what ? { kind: 'add', what, name: name || undefined } : undefined}
      prompt={kind === 'amount' ? 'Type a whole number.' : 'No other column holds dates. Read one as dates first.'}
    >
      <Radios label="What it holds" value={kind} onChange={setKind} options={KINDS} />
      {kind === 'part' && (
        <Select label="Part" value={part} onChange={setPart} options={menu.hasTimes ? [...PARTS, 'Hour'] : PARTS} />
      )}
      {kind === 'amount' && (
        <div class="field-row">
          <Input label="Amount, or minus for earlier" type="number" value={amount} onChange={setAmount} />
          {unitField}
        </div>
      )}
      {kind === 'between' && what && (
        <div class="field-row">
          <Select label="Until" value={end} onChange={setEnd} options={menu.dates} />
          {unitField}
        </div>
      )}
      {kind === 'between' && unit === 'Workday' && (
        <p class="muted">Monday to Friday, counting both the first day and the last.</p>
      )}
      <Input label="Name" value={name} onChange={setName} placeholder="Optional" />
    </ActionForm>
  );
}
