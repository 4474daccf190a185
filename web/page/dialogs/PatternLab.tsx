import { useState } from 'preact/hooks';
import { assist } from '../../engine/assist.ts';
import type { Dialect, PatternExplanation } from '../../engine/types.ts';
import { Banner } from '../../ui/Banner.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { sentence } from '../../ui/words.ts';
import { work } from '../state/work.ts';
import { CopyButton, Dialog } from './Dialog.tsx';

const DIALECTS: Record<Dialect, string> = {
  dotnet: '.NET (scripts)',
  strftime: 'strftime',
  java: 'Java, Spark',
  moment: 'Moment, Day.js',
  postgres: 'PostgreSQL',
  go: 'Go',
  datamapper: 'DataMapper',
};

const isPunctuation = (token: string) => !/[\p{L}\d]/u.test(token);

function Tokens({ tokens, rest }: PatternExplanation) {
  const stoppedAt = tokens.findIndex(({ matched }) => matched === undefined);
  return (
    <ol class="tokens" aria-label="Tokens">
      {tokens.map(({ token, meaning, matched }, index) => (
        <li key={index} data-stopped={index === stoppedAt}>
          <code class="token-step">{token}</code>
          <code>{matched ?? (index === stoppedAt ? `✕ ${rest}` : '')}</code>
          <span>{index === stoppedAt ? `stopped at ${meaning}` : !isPunctuation(token) && meaning}</span>
        </li>
      ))}
      {stoppedAt < 0 && rest && (
        <li data-stopped>
          <code />
          <code>✕ {rest}</code>
          <span>left over</span>
        </li>
      )}
    </ol>
  );
}

function Explained({ explanation }: { explanation: PatternExplanation }) {
  const { value, error, warnings, dialects } = explanation;
  return (
    <>
      <Tokens {...explanation} />
      <div role="status">
        {value && (
          <Banner tone="info" icon="ok">
            Reads as <code>{value}</code>
          </Banner>
        )}
        {error && <Banner tone="error">{sentence(error)}</Banner>}
        {warnings.map((warning) => (
          <Banner key={warning} tone="warning">
            {sentence(warning)}
          </Banner>
        ))}
      </div>
      <table class="dialects" aria-label="The pattern in each dialect">
        <tbody>
          {dialects.map(({ dialect, pattern, error: why }) => (
            <tr key={dialect}>
              <th scope="row">{DIALECTS[dialect]}</th>
              <td>
                {pattern === undefined ? <span class="muted">{sentence(why ?? '')}</span> : <code>{pattern}</code>}
              </td>
              <td>
                {pattern && (
                  <CopyButton look="quiet" text={pattern}>
                    Copy
                  </CopyButton>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export default function PatternLab(props: { sample?: string; pattern?: string }) {
  const [sample, setSample] = useState(props.sample ?? 'Tue, 9 Mar 2021 17:05:00 +0100');
  const [dialect, setDialect] = useState<Dialect>('dotnet');
  // Until the person writes or picks one, the pattern follows the sample.
  const [ownPattern, setPattern] = useState(props.pattern);
  const { settings } = work.value;

  const patterns = useAnswer(
    () => assist('patternsFor', sample, dialect, settings).catch(({ message }) => ({ found: [], reason: message })),
    [sample, dialect],
  );
  const pattern = ownPattern ?? patterns?.found[0]?.pattern ?? '';
  const explanation = useAnswer(
    () => (pattern ? assist('explainPattern', pattern, dialect, sample, settings).catch(() => undefined) : undefined),
    [pattern, dialect, sample],
  );

  return (
    <Dialog title="Pattern lab" size="large">
      <div class="lab">
        <label class="field">
          Sample
          <input
            value={sample}
            autofocus
            spellcheck={false}
            onInput={(event) => setSample(event.currentTarget.value)}
          />
        </label>
        <div class="found" role="group" aria-label="Patterns that read the sample">
          {patterns?.found.map((found) => (
            <button
              key={found.pattern}
              type="button"
              class="button"
              aria-pressed={found.pattern === pattern}
              onClick={() => setPattern(found.pattern)}
            >
              <code>{found.pattern}</code> <span class="muted">{found.value}</span>
            </button>
          ))}
          {sample && patterns?.reason && <span class="muted">{sentence(patterns.reason)}</span>}
        </div>
        <div class="fields">
          <label class="field">
            Pattern
            <input value={pattern} spellcheck={false} onInput={(event) => setPattern(event.currentTarget.value)} />
          </label>
          <label class="field">
            Dialect
            <select value={dialect} onChange={(event) => setDialect(event.currentTarget.value as Dialect)}>
              {Object.entries(DIALECTS).map(([id, name]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        {explanation && <Explained explanation={explanation} />}
      </div>
    </Dialog>
  );
}
