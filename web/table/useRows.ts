import { useEffect, useMemo, useState } from 'preact/hooks';
import type { TableView } from '../engine/result.ts';
import { ignoreAbort } from '../engine/thread.ts';
import type { Filter, Row } from '../engine/types.ts';
import { headerWidths, type Range, widen } from './geometry.ts';

const ROWS_AHEAD = 40;

/** Keeps the rows around `range` at hand, with one request to the worker at a time. */
export function useRows(view: TableView, filter: Filter | undefined, range: Range, summarised: boolean) {
  const [, redraw] = useState({});
  const widths = useMemo(() => {
    const first = headerWidths(view.info.columns, summarised);
    widen(first, view.firstRows);
    return first;
  }, [view]);
  const held = useMemo(() => ({ start: 0, rows: filter ? [] : view.firstRows, asking: false }), [view, filter]);

  useEffect(() => {
    const covered = range.start >= held.start && range.end <= held.start + held.rows.length;
    if (covered || held.asking) return;
    const start = Math.max(0, range.start - ROWS_AHEAD);
    held.asking = true;
    view.rows(filter, start, range.end + ROWS_AHEAD - start).then((rows) => {
      widen(widths, rows);
      Object.assign(held, { start, rows, asking: false });
      redraw({});
    }, ignoreAbort);
  });

  return { widths, rowAt: (position: number): Row | undefined => held.rows[position - held.start] };
}
