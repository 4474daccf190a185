import { ProblemBanner } from '../../findings/ProblemBanner.tsx';
import { found } from '../state/running.ts';

const MOST_SHOWN = 100;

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
