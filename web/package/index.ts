// The generated types name Symbol.dispose, which a project's own `lib` may lack.
/// <reference lib="esnext.disposable" preserve="true" />
export { type FormatOptions, format, translate } from './format.ts';
export { type InitOptions, init } from './instance.ts';
export {
  type ParsedCell,
  type ParsedColumn,
  type ParseOptions,
  type ParseResult,
  parse,
  parseColumn,
  STATUSES,
} from './parse.ts';
export { type TransformOptions, transform } from './transform.ts';
export type {
  CellState,
  DateColumn as ColumnReport,
  Diagnostic,
  Dialect,
  Reject,
  Transformed as TransformResult,
} from './wasm/datewright.js';
