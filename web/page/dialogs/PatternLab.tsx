import { useState } from 'preact/hooks';
import { assist } from '../../engine/assist.ts';
import type { Dialect, PatternExplanation, Patterns } from '../../engine/types.ts';
import { Banner } from '../../ui/Banner.tsx';
import { Button } from '../../ui/Button.tsx';
import { useAnswer } from '../../ui/useAnswer.ts';
import { sentence } from '../../ui/words.ts';
import { work } from '../state/work.ts';
import { Dialog } from './Dialog.tsx';
import { ToolRows } from './lab/ToolRows.tsx';
import './lab/lab.css';

const DIALECTS: Record<Dialect, string> = {
  dotnet: '.NET (scripts)',
  strftime: 'strftime',
  java: 'Java',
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

function Verdict({ explanation, onMend }: { explanation: PatternExplanation; onMend(pattern: string): void }) {
  const { value, error, warnings, mended } = explanation;
  return (
    <div role="status">
      {value && warnings.length === 0 && (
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
      {mended && (
        <p class="mend">
          {value && (
            <span>
              As it stands, it reads <code>{value}</code>
            </span>
          )}
          <Button onClick={() => onMend(mended)}>
            Use <code>{mended}</code>
          </Button>
        </p>
      )}
    </div>
  );
}

export default function PatternLab(props: { sample?: string; pattern?: string }) {
  const [sample, setSample] = useState(props.sample ?? 'Tue, 9 Mar 2021 17:05:00 +0100');
  const [dialect, setDialect] = useState<Dialect>('dotnet');
  // Until the person writes one, the pattern follows the sample, by the reading that they chose if it has several.
  const [written, setWritten] = useState(props.pattern);
  const [reading, setReading] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const { settings } = work.value;

  const answer = useAnswer(
    () =>
      assist('patternsFor', sample, dialect, settings)
        .catch(({ message }): Patterns => ({ found: [], isAmbiguous: false, reason: message }))
        .then((patterns) => ({ ...patterns, dialect })),
    [sample, dialect],
  );
  const patterns = answer?.dialect === dialect ? answer : undefined;
  const chosen = patterns?.found.find(({ label }) => !patterns.isAmbiguous || label === reading);
  const pattern = written ?? chosen?.pattern ?? '';
  const explanation = useAnswer(
    () => (pattern ? assist('explainPattern', pattern, dialect, sample, settings).catch(() => undefined) : undefined),
    [pattern, dialect, sample],
  );

  function write(text?: string): void {
    setWritten(text);
    setRefusal(undefined);
  }

  async function changeDialect(next: Dialect): Promise<void> {
    // A pattern with an error may be in the new dialect already, and a format's name is the same in all.
    if (written && explanation?.tools && !explanation.isName) {
      await assist('translate', written, dialect, next).then(write, ({ message }) => {
        setWritten(undefined);
        setRefusal(message.replace(/^pattern: /, ''));
      });
    }
    setDialect(next);
  }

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
        {patterns?.isAmbiguous && !pattern && <Banner tone="warning">{sentence(patterns.reason ?? '')}</Banner>}
        <div class="found" role="group" aria-label="Patterns that read the sample">
          {patterns?.found.map((found) => (
            <button
              key={found.label}
              type="button"
              class="button"
              aria-pressed={written === undefined ? found === chosen : found.pattern === written}
              onClick={() => {
                setReading(found.label);
                write(undefined);
              }}
            >
              <code>{found.pattern}</code>{' '}
              <span class="muted">
                {[found.value, found.label, found.isName && 'a name that only Datewright knows']
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </button>
          ))}
          {sample && patterns?.found.length === 0 && <span class="muted">{sentence(patterns.reason ?? '')}</span>}
        </div>
        <div class="fields">
          <label class="field">
            Pattern
            <input value={pattern} spellcheck={false} onInput={(event) => write(event.currentTarget.value)} />
          </label>
          <label class="field">
            Dialect
            <select value={dialect} onChange={(event) => changeDialect(event.currentTarget.value as Dialect)}>
              {Object.entries(DIALECTS).map(([id, name]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        {refusal && <Banner tone="warning">{sentence(refusal)}</Banner>}
        {pattern && explanation && (
          <>
            <Tokens {...explanation} />
            <Verdict explanation={explanation} onMend={write} />
            {explanation.tools && <ToolRows table={explanation.tools} sample={sample} />}
          </>
        )}
      </div>
    </Dialog>
  );
}
