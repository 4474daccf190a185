import { expectText, generation, guarded } from './instance.ts';
import * as core from './wasm/datewright.js';

export interface FormatOptions {
  /** Whose letters the pattern is written in. The default is `dotnet`. */
  dialect?: core.Dialect;
  /** The language of names. The default is English. */
  locale?: string;
  /** The zone to move an instant to. */
  zone?: string;
  /** Where a time without an offset is. */
  sourceZone?: string;
}

const KEPT_PATTERNS = 64;

// Compiling a pattern costs far more than writing a date, and loops use the same few again and again.
const formatters = new Map<string, core.Formatter>();
let formattersGeneration = 0;

function formatterFor(pattern: string, options?: FormatOptions): core.Formatter {
  if (formattersGeneration !== generation) formatters.clear();
  formattersGeneration = generation;
  const key = options === undefined ? pattern : `${pattern}\0${JSON.stringify(options)}`;
  let formatter = formatters.get(key);
  if (formatter) return formatter;
  formatter = new core.Formatter(pattern, options);
  if (formatters.size === KEPT_PATTERNS) {
    for (const kept of formatters.values()) kept.free();
    formatters.clear();
  }
  formatters.set(key, formatter);
  return formatter;
}

/** Writes an ISO 8601 date, local date-time or instant in a pattern. */
export function format(value: string, pattern: string, options?: FormatOptions): string {
  expectText('value', value);
  expectText('pattern', pattern);
  return guarded(() => formatterFor(pattern, options).format(value));
}

/** The same pattern in another dialect. Throws, naming the token, if that dialect cannot say it. */
export function translate(pattern: string, from: core.Dialect, to: core.Dialect): string {
  for (const [name, value] of Object.entries({ pattern, from, to })) expectText(name, value);
  return guarded(() => core.translate(pattern, from, to));
}
