import { expectText, generation, guarded } from './instance.ts';
import { joined, type Texts } from './texts.ts';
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

const KEPT_PATTERNS = 32;

/** A compiled pattern. Compiling costs far more than writing, and loops use the same few again and again. */
class Writer {
  readonly pattern: string;
  readonly generation = generation;
  readonly formatter: core.Formatter;
  #options: FormatOptions;
  #isPlain: boolean;
  #slot: Uint16Array = new Uint16Array();
  #units: number[] = [];

  constructor(pattern: string, options?: FormatOptions) {
    this.pattern = pattern;
    this.formatter = new core.Formatter(pattern, options);
    this.#options = { ...options };
    this.#isPlain = Object.values(this.#options).every((value) => value === undefined);
  }

  has(options?: FormatOptions): boolean {
    if (!options) return this.#isPlain;
    let name: keyof FormatOptions;
    for (name in options) if (options[name] !== this.#options[name]) return false;
    for (name in this.#options) if (options[name] !== this.#options[name]) return false;
    return true;
  }

  /** Short texts cross as UTF-16 in shared memory, which is several times quicker than a TextDecoder. */
  write(value: string): string {
    let slot = this.#liveSlot();
    if (value.length > slot.length) return this.formatter.format(value);
    for (let at = 0; at < value.length; at++) slot[at] = value.charCodeAt(at);
    const length = this.formatter.formatSlot(value.length);
    if (length === 0) return this.formatter.format(value);
    slot = this.#liveSlot();
    if (this.#units.length !== length) this.#units.length = length;
    for (let at = 0; at < length; at++) this.#units[at] = slot[at];
    return String.fromCharCode(...this.#units);
  }

  writeAll(values: Texts): string[] {
    const wrong = values.findIndex((value) => typeof (value ?? '') !== 'string');
    if (wrong >= 0) expectText(`values[${wrong}]`, values[wrong]);
    const ends = new Uint32Array(values.length);
    const text = this.formatter.formatAll(...joined(values), ends);
    const texts = new Array<string>(ends.length);
    for (let row = 0, start = 0; row < texts.length; start = ends[row++]) texts[row] = text.slice(start, ends[row]);
    return texts;
  }

  /** A view of the module's memory is emptied when that memory grows. */
  #liveSlot(): Uint16Array {
    if (this.#slot.length === 0) this.#slot = this.formatter.slot();
    return this.#slot;
  }
}

let writers: Writer[] = [];

function writerFor(pattern: string, options?: FormatOptions): Writer {
  if (writers[0]?.generation !== generation) writers = [];
  for (const writer of writers) if (writer.pattern === pattern && writer.has(options)) return writer;
  if (writers.unshift(new Writer(pattern, options)) > KEPT_PATTERNS) writers.pop()?.formatter.free();
  return writers[0];
}

/** Writes an ISO 8601 date, local date-time or instant in a pattern. */
export function format(value: string, pattern: string, options?: FormatOptions): string;
/** Writes each of an array's values, far quicker than a loop would. A missing or empty value gives `''`. */
export function format(values: Texts, pattern: string, options?: FormatOptions): string[];
export function format(value: string | Texts, pattern: string, options?: FormatOptions): string | string[] {
  if (typeof value !== 'string' && !Array.isArray(value))
    throw new TypeError('value must be a string, or an array of them');
  expectText('pattern', pattern);
  if (typeof value === 'string') return guarded(() => writerFor(pattern, options).write(value));
  return guarded(() => writerFor(pattern, options).writeAll(value));
}

/** The same pattern in another dialect. Throws, naming the token, if that dialect cannot say it. */
export function translate(pattern: string, from: core.Dialect, to: core.Dialect): string {
  for (const [name, value] of Object.entries({ pattern, from, to })) expectText(name, value);
  return guarded(() => core.translate(pattern, from, to));
}
