import { guarded } from './instance.ts';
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
