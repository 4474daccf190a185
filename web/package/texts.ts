// An array of strings crosses into the module as a few long ones.

/** Null, undefined and holes are empty cells. */
export type Texts = readonly (string | null | undefined)[];

type Joined = [join: (start: number, end: number) => string, lengths: Uint32Array];

export function joined(texts: Texts): Joined {
  const lengths = new Uint32Array(texts.length);
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row] ?? '';
    lengths[row] = typeof text === 'string' ? text.length : String(text).length;
  }
  return [(start, end) => texts.slice(start, end).join('\n'), lengths];
}
