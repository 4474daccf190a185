import { guarded } from './instance.ts';
import { joined, type Texts } from './texts.ts';
import * as core from './wasm/datewright.js';

export interface ParseOptions extends core.ReadOptions {
  /** Says what an abbreviation such as IST means. Instants keep the offset that was written. */
  zone?: string;
  /** Pins the clock to an ISO 8601 instant. */
  now?: string;
}

export interface ParsedCell {
  status: core.CellState;
  /** If ok: an ISO 8601 date, local date-time, or instant with its offset. */
  value?: string;
  /** If ok: an entry for `formats` that reads this text. */
  format?: string;
  /** If ambiguous or invalid: why, and any option that would help. */
  reason?: string;
  /** If ambiguous: every value that it could be. */
  readings?: string[];
}

export interface ParseResult {
  cells: ParsedCell[];
  report: Omit<core.DateColumn, 'name'>;
  /** Likely slips in `formats`. */
  warnings: string[];
}

/** The name of each number in a parsed column's `status`. */
export const STATUSES = Object.freeze(['ok', 'empty', 'ambiguous', 'invalid'] as const);

export interface ParsedColumn extends Omit<ParseResult, 'cells'> {
  /** Each cell's place in `STATUSES`, so 0 is ok. */
  status: Uint8Array;
  /** Milliseconds since 1970, or NaN for a cell that is not ok. */
  time: Float64Array;
  /** Unless it is `instant`, `time` counts to the date and time as they are written, as if they were in UTC. */
  kind: core.PackedTimes['kind'];
  /** The text or the reason of one cell. The first call reads the column again. */
  cell(row: number): ParsedCell;
}

function expectTexts(texts: Texts): void {
  if (!Array.isArray(texts)) throw new TypeError('texts must be an array of strings');
}

/** Reads a column of dates, with the whole column as evidence. Null, undefined and holes are empty cells. */
export function parse(texts: Texts, options?: ParseOptions): ParseResult {
  expectTexts(texts);
  const packed = guarded(() => new core.ReadColumn(...joined(texts), options).intoCells());
  const { name: _, ...report } = packed.report;
  const cells = new Array<ParsedCell>(texts.length);
  for (let row = 0; row < cells.length; row++) cells[row] = cellOf(packed, row);
  return { cells, report, warnings: packed.warnings };
}

/** As `parse`, but into typed arrays. Beside instants, a value without an offset is invalid. */
export function parseColumn(texts: Texts, options?: ParseOptions): ParsedColumn {
  expectTexts(texts);
  const kept = texts.slice();
  const read = (settings?: ParseOptions): core.ReadColumn => {
    const column = new core.ReadColumn(...joined(kept), settings);
    column.flagUnplaced();
    return column;
  };
  const { report: named, ...packed } = guarded(() => read(options).intoTimes());
  const { name: _, ...report } = named;
  // Nothing stays in the module's memory, which only a later task could free. So `cell` has to read just as this did.
  const pinned = { ...structuredClone({ ...options }), now: options?.now ?? new Date().toISOString() };
  let cells: core.PackedCells | undefined;
  function cell(row: number): ParsedCell {
    if (!Number.isInteger(row) || row < 0 || row >= kept.length) throw new RangeError(`there is no row ${row}`);
    cells ??= guarded(() => read(pinned).intoCells());
    return cellOf(cells, row);
  }
  return { ...packed, report, cell };
}

function cellOf({ values, cells, kinds }: core.PackedCells, row: number): ParsedCell {
  const { status, format, reason, readings } = kinds[cells[2 * row + 1]];
  if (status === 'ok') return { status, value: values.slice(row && cells[2 * row - 2], cells[2 * row]), format };
  if (status === 'empty') return { status };
  return status === 'invalid' ? { status, reason } : { status, reason, readings: [...readings] };
}
