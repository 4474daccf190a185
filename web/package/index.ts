export { type FormatOptions, format, translate } from './format.ts';
export { type InitOptions, init } from './instance.ts';
export { type ParsedCell, type ParseOptions, type ParseResult, parse } from './parse.ts';
export { type TransformOptions, transform } from './transform.ts';
export type {
  CellState,
  DateColumn as ColumnReport,
  Diagnostic,
  Dialect,
  Reject,
  Transformed as TransformResult,
} from './wasm/datewright.js';
