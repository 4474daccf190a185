import { useState } from 'preact/hooks';
import type { DateFormat } from '../../../engine/types.ts';
import { ActionForm } from '../ActionForm.tsx';
import { Input, Radios } from '../fields.tsx';
import { useTarget } from '../target.ts';
import { TYPING_PAUSE_MS, useReply } from '../useReply.ts';

const languages = new Intl.DisplayNames('en', { type: 'language' });

/** An ISO date that is easy to read, and that no line break splits. */
const inWords = (iso = '') => iso.replace('T', '\u00a0').replaceAll('-', '-\u2060');

const keyOf = ({ format, dialect, locale }: DateFormat) => JSON.stringify([format, dialect, locale]);

const optionOf = (each: DateFormat) =>
  [
    keyOf(each),
    <>
      <span class="sample">{each.text}</span>{' '}
      <span class="muted">{each.locale ? languages.of(new Intl.Locale(each.locale).baseName) : each.format}</span>
    </>,
  ] as const;

export function Write() {
  const { view, column, menu } = useTarget();
  const [example, setExample] = useState('');
  const [picked, pick] = useState('');
  const ask = () => (example.trim() ? view.result.query('formatsLike', view.step, column, example) : undefined);
  const { value: found, stale } = useReply(ask, example, view, TYPING_PAUSE_MS);
  const formats = found?.formats ?? menu.formats;
  const chosen = formats.length === 1 ? formats[0] : formats.find((each) => keyOf(each) === picked);
  const prompt = formats.length ? 'Choose a format.' : `No pattern writes ${inWords(menu.firstDate)} like that.`;
  return (
    <ActionForm action={chosen && !stale ? { kind: 'write', ...chosen } : undefined} prompt={stale ? '' : prompt}>
      <Input
        label={`Type how ${inWords(menu.firstDate)} should look`}
        value={example}
        onChange={setExample}
        placeholder={menu.formats.at(-2)?.text}
      />
      {formats.length > 1 && (
        <Radios
          label={
            found
              ? `That fits several patterns. How should ${inWords(found.secondDate)} look?`
              : 'Or choose a common format'
          }
          value={picked}
          onChange={pick}
          options={formats.map(optionOf)}
        />
      )}
    </ActionForm>
  );
}
