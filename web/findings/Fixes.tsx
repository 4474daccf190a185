import { useContext } from 'preact/hooks';
import type { Fix } from '../engine/types.ts';
import { Button } from '../ui/Button.tsx';
import { sentence } from '../ui/words.ts';
import { Actions } from './actions.ts';

interface FixesProps {
  /** The one that the fixes were made for. */
  script: string;
  fixes: Fix[];
  /** Whether they choose how a column's dates are read. */
  settles?: boolean;
}

/** A button for each fix. */
export function Fixes({ script, fixes, settles }: FixesProps) {
  const actions = useContext(Actions);
  const fix = (settles && actions.settle) || actions.fix;
  return (
    <>
      {fixes.map(({ title, edits, preview }) => (
        <Button key={title} look={preview === undefined ? '' : 'previewed'} onClick={() => fix(script, edits)}>
          {sentence(title)} {preview !== undefined && <code>{preview}</code>}
        </Button>
      ))}
    </>
  );
}
