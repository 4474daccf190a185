// A bar for each row of a grouped table. The library loads when the first is shown.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TableView } from '../../engine/result.ts';
import { count, number } from '../../ui/words.ts';
import { offerReload } from '../state/offline.ts';
import { Select } from './fields.tsx';
import { useReply } from './useReply.ts';

/** More bars than this are thinner than a pixel. */
const MOST_BARS = 1000;

export function Chart({ table, by }: { table: TableView; by: string }) {
  const holder = useRef<HTMLDivElement>(null);
  const { columns, rows: rowCount } = table.info;
  const measures = columns.filter(({ name, kind }) => kind === 'number' && name !== by).map(({ name }) => name);
  const [wanted, setWanted] = useState('');
  const measure = measures.includes(wanted) ? wanted : measures.at(-1);
  const [labelAt, valueAt] = [by, measure].map((wanted) => columns.findIndex(({ name }) => name === wanted));
  const { value: rows = [], stale } = useReply(() => table.rows(undefined, 0, MOST_BARS), '', table);
  const isDrawn = labelAt >= 0 && valueAt >= 0 && rowCount > 0 && rowCount <= MOST_BARS;

  useEffect(() => {
    if (!isDrawn || stale) return;
    const labels = rows.map(({ cells }) => cells[labelAt].text || '(blank)');
    const values = rows.map(({ cells }) => (cells[valueAt].text ? Number(cells[valueAt].text) : null));
    const drawn = import('./bars.ts').then(
      ({ drawBars }) => holder.current && drawBars(holder.current, { by, measure: measure ?? '', labels, values }),
      () => offerReload('The chart could not be loaded.'),
    );
    drawn.then(() => holder.current?.scrollIntoView({ block: 'nearest' }));
    return () => void drawn.then((chart) => chart?.destroy());
  }, [rows, stale, labelAt, valueAt]);

  if (rowCount > MOST_BARS) return <p class="muted">A chart shows up to {number(MOST_BARS)} groups.</p>;
  if (!isDrawn) return null;
  return (
    <>
      <div
        ref={holder}
        class="chart"
        role="img"
        aria-label={`Chart of ${measure} by ${by}, in ${count(rowCount, 'bar')}`}
      />
      {measures.length > 1 && (
        <Select label="Chart shows" value={measure ?? ''} onChange={setWanted} options={measures} />
      )}
    </>
  );
}
