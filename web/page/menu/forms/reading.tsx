// Forms that say how a column's text is to be read.
import { useState } from 'preact/hooks';
import { ActionForm } from '../ActionForm.tsx';
import { Radios, Select, units } from '../fields.tsx';
import { useTarget } from '../target.ts';

const ORDERS = [
  ['DMY', 'Day first, as in 17/05/24'],
  ['MDY', 'Month first, as in 05/17/24'],
  ['YMD', 'Year first, as in 24/05/17'],
] as const;

const COUNTS = [
  ['excel', 'A spreadsheet’s day numbers, as in 45429'],
  ['unix', 'Unix time in seconds'],
  ['unixms', 'Unix time in milliseconds'],
] as const;

const AS_IT_SHOWS = ['', 'As the column itself shows'] as const;

export function ReadDates() {
  const [choice, choose] = useState('');
  const among = (options: typeof ORDERS | typeof COUNTS) => options.find(([value]) => value === choice)?.[0];
  return (
    <ActionForm action={{ kind: 'readDates', order: among(ORDERS), format: among(COUNTS) }}>
      <Radios
        label="How they are written"
        value={choice}
        onChange={choose}
        options={[AS_IT_SHOWS, ...ORDERS, ...COUNTS]}
      />
    </ActionForm>
  );
}

export function ReadNumbers() {
  const [locale, setLocale] = useState('');
  const marks = [AS_IT_SHOWS, ['en', 'A point, as in 1,234.50'], ['de', 'A comma, as in 1.234,50']] as const;
  return (
    <ActionForm action={{ kind: 'readNumbers', locale: locale || undefined }}>
      <Radios label="Decimal mark" value={locale} onChange={setLocale} options={marks} />
    </ActionForm>
  );
}

export function ReadDurations() {
  const [unit, setUnit] = useState('Minute');
  const [clock, setClock] = useState('');
  const clocks = [
    ['', 'Not known: flag it'],
    ['h:mm', 'Hours and minutes'],
    ['m:ss', 'Minutes and seconds'],
  ] as const;
  return (
    <ActionForm action={{ kind: 'readDurations', unit, clock: clock || undefined }}>
      <Select
        label="As a number of"
        value={unit}
        onChange={setUnit}
        options={units('Second', 'Minute', 'Hour', 'Day')}
      />
      <Radios label="What 1:30 means" value={clock} onChange={setClock} options={clocks} />
    </ActionForm>
  );
}

export function Combine() {
  const { menu } = useTarget();
  const [time, setTime] = useState(menu.times[0]);
  return (
    <ActionForm action={{ kind: 'combine', time }}>
      <Select label="Column of times" value={time} onChange={setTime} options={menu.times} />
    </ActionForm>
  );
}
