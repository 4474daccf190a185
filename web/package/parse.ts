import { guarded } from './instance.ts';
import * as core from './wasm/datewright.js';

export interface ParseOptions {
  /** Patterns to try in order, or `auto` (the default), `iso`, `excel`, `excel1904`, `unix` or `unixms`. */
  formats?: readonly string[];
  /** Whose letters the patterns are written in. The default is `dotnet`. */
  dialect?: core.Dialect;
  /** The order of all-numeric dates. One that contradicts it is invalid. */
  order?: 'DMY' | 'MDY' | 'YMD';
  /** The language of month names, and the order where the column proves none. */
  locale?: string;
  /** Says what an abbreviation such as IST means. Instants keep the offset that was written. */
  zone?: string;
  /** Where times without an offset were written. They become instants. */
  sourceZone?: string;
  /** Which to take for a time that a clock change skipped or repeated. */
  disambiguation?: 'earlier' | 'later';
  /** The last year of the century that two-digit years fall in. */
  twoDigitYearMax?: number;
  /** An ISO 8601 date. A text without a year gets the latest that keeps it on or before this. */
  notAfter?: string;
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

/** Reads a column of dates, with the whole column as evidence. Null, undefined and holes are empty cells. */
export function parse(texts: readonly (string | null | undefined)[], options?: ParseOptions): ParseResult {
  if (!Array.isArray(texts)) throw new TypeError('texts must be an array of strings');
  const lengths = new Uint32Array(texts.length);
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row] ?? '';
    lengths[row] = typeof text === 'string' ? text.length : String(text).length;
  }
  const packed = guarded(() => core.parse((start, end) => texts.slice(start, end).join('\n'), lengths, options));
  const { name: _, ...report } = packed.report;
  return { cells: unpack(packed), report, warnings: packed.warnings };
}

function unpack({ values, cells, kinds }: core.PackedCells): ParsedCell[] {
  const unpacked = new Array<ParsedCell>(cells.length / 2);
  for (let row = 0, start = 0; row < unpacked.length; start = cells[2 * row++]) {
    const { status, format, reason, readings } = kinds[cells[2 * row + 1]];
    if (status === 'ok') unpacked[row] = { status, value: values.slice(start, cells[2 * row]), format };
    else if (status === 'empty') unpacked[row] = { status };
    else if (status === 'invalid') unpacked[row] = { status, reason };
    else unpacked[row] = { status, reason, readings: [...readings] };
  }
  return unpacked;
}
