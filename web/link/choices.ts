// Readings that were chosen by a click. "Day first" was said of one set of data, and would be a guess about the next.
import type { Edit } from '../engine/types.ts';

/** A piece of a script that a click wrote, and what stood there before. */
export interface Choice {
  wrote: string;
  replaced: string;
}

/** More than anyone clicks. Each is a search of the script, and a link could list any number. */
const MOST_CHOICES = 200;

export const withChoice = (choices: Choice[], script: string, edits: Edit[]): Choice[] => [
  ...choices,
  ...edits.map(({ from, to, insert }) => ({ wrote: insert, replaced: script.slice(from, to) })),
];

/** `script` without what is left of the choices, and with all that was typed around them. */
export function withoutChoices(script: string, choices: Choice[]): string {
  return choices.slice(-MOST_CHOICES).reduceRight((text, { wrote, replaced }) => {
    const at = text.lastIndexOf(wrote);
    // An argument taken from the wrong call only brings a question back. An old value put there would be a guess.
    const isSafe = at >= 0 && (!replaced || at === text.indexOf(wrote));
    return isSafe ? text.slice(0, at) + replaced + text.slice(at + wrote.length) : text;
  }, script);
}
