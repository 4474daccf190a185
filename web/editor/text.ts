// Scripts as plain text, for code that loads before the editor does.
import type { Edit } from '../engine/types.ts';

export function applyEdits(script: string, edits: Edit[]): string {
  const backwards = edits.toSorted((a, b) => a.from - b.from).reverse();
  return backwards.reduce((text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), script);
}

export const lineAt = (script: string, offset: number): number => script.slice(0, offset).split('\n').length;

/** The editor counts a line end as one character, and the core's offsets must agree with it. */
export const withPlainLineEnds = (script: string): string => script.replace(/\r\n?/g, '\n');
