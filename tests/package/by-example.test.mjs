// Whatever Intl prints of a date, in any supported locale, leads to a pattern that prints the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format, init } from 'datewright';
import { locales, Session } from '../../pkg/wasm/datewright.js';

const DATES = ['2024-05-19T14:05:09', '2023-09-04T09:30:00'];
const STYLES = [
  ...['full', 'long', 'medium', 'short'].map((dateStyle) => ({ dateStyle })),
  { dateStyle: 'medium', timeStyle: 'medium' },
  { dateStyle: 'short', timeStyle: 'short' },
  { year: 'numeric', month: 'long' },
  { weekday: 'short', month: 'short', day: 'numeric' },
];

const plainlySpaced = (text) => text.replace(/\s/g, ' ');

await init();

for (const date of DATES) {
  test(`every style of ${date}`, () => {
    const session = new Session();
    session.run(`[(at: ${date})] | ToCSV`, {}, false, () => {});
    const printed = (locale, style) =>
      new Intl.DateTimeFormat(locale, {
        ...style,
        calendar: 'gregory',
        timeZone: 'UTC',
      }).format(new Date(`${date}Z`));
    const examples = new Set(locales().flatMap((locale) => STYLES.map((style) => printed(locale, style))));
    const isWrittenBack = (example) => {
      const { formats } = session.formatsLike(0, 0, example);
      const written = formats.map(({ format: pattern, dialect, locale }) => format(date, pattern, { dialect, locale }));
      return written.length > 0 && written.every((text) => plainlySpaced(text) === plainlySpaced(example));
    };
    assert.deepEqual(
      [...examples].filter((example) => !isWrittenBack(example)),
      [],
    );
  });
}
