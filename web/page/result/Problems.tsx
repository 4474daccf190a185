import { lineAt } from '../../editor/problems.ts';
import type { Problem } from '../../engine/types.ts';
import { sentence } from '../../ui/words.ts';
import { Banner } from '../Banner.tsx';
import { found } from '../state/running.ts';
import { reveal } from '../state/view.ts';
import { Fixes } from './Fixes.tsx';

const MOST_SHOWN = 100;

export function ProblemBanner({ script, problem }: { script: string; problem: Problem }) {
  const { severity, message, hints, span, fixes } = problem;
  return (
    <Banner tone={severity} actions={fixes.length > 0 && <Fixes script={script} fixes={fixes} />}>
      <span class="visually-hidden">{severity}: </span>
      <span class="message">{sentence(message)}</span>{' '}
      {span && (
        <button type="button" class="link" onClick={() => reveal(span)}>
          script line {lineAt(script, span.from)}
        </button>
      )}
      {hints.map((hint) => (
        <div key={hint} class="hint">
          {sentence(hint)}
        </div>
      ))}
    </Banner>
  );
}

export function Problems() {
  const { script = '', problems = [] } = found.value ?? {};
  if (!problems.length) return <p class="placeholder">No problems.</p>;
  return (
    <ul class="problems" aria-label="Problems" tabIndex={0}>
      {problems.slice(0, MOST_SHOWN).map((problem, index) => (
        <li key={index}>
          <ProblemBanner script={script} problem={problem} />
        </li>
      ))}
      {problems.length > MOST_SHOWN && <li class="placeholder">And {problems.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
