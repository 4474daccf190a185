import { useContext } from 'preact/hooks';
import { lineAt } from '../editor/text.ts';
import type { ScriptProblem } from '../engine/types.ts';
import { Banner } from '../ui/Banner.tsx';
import { sentence } from '../ui/words.ts';
import { Actions } from './actions.ts';
import { Fixes } from './Fixes.tsx';

export function ProblemBanner({ script, problem }: { script: string; problem: ScriptProblem }) {
  const { severity, message, hints, span, fixes } = problem;
  // Buttons with previews say all that the hints would, without the script's words.
  const isAnswerable = fixes.some(({ preview }) => preview !== undefined);
  const { reveal } = useContext(Actions);
  return (
    <Banner tone={severity} actions={fixes.length > 0 && <Fixes script={script} fixes={fixes} />}>
      <span class="visually-hidden">{severity}: </span>
      <span class="message">{sentence(message)}</span>{' '}
      {span && (
        <button type="button" class="link" onClick={() => reveal(span)}>
          script line {lineAt(script, span.from)}
        </button>
      )}
      {(isAnswerable ? [] : hints).map((hint) => (
        <div key={hint} class="hint">
          {sentence(hint)}
        </div>
      ))}
    </Banner>
  );
}
