import { Crash, expectText, guarded } from './instance.ts';
import * as core from './wasm/datewright.js';

export interface TransformOptions {
  /** The script's `<data>`. With `files`, at most 512 MB. */
  data?: string | Uint8Array;
  /** What FileRead can open. */
  files?: Record<string, string | Uint8Array>;
  /** Pins the clock to an ISO 8601 instant. */
  now?: string;
  /** The zone to show instants in: an IANA name or an offset. */
  zone?: string;
  /** A tag such as `de` or `en-GB`. */
  locale?: string;
  /** Lists every cell for which a row was dropped, or which was left blank. */
  rejects?: boolean;
  /** Gives a report on each column that was read as dates. */
  report?: boolean;
}

/** Runs a script. A wrong option throws; whatever is wrong with the script or its data is a diagnostic. */
export function transform(script: string, options?: TransformOptions): core.Transformed {
  expectText('script', script);
  try {
    return guarded(() => core.transform(script, options));
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    return { ok: false, output: '', diagnostics: [{ severity: 'error', message: error.message }], files: {} };
  }
}
