import { useContext } from 'preact/hooks';
import type { Fix } from '../engine/types.ts';
import { Button } from '../ui/Button.tsx';
import { sentence } from '../ui/words.ts';
import { Actions } from './actions.ts';

/** A button for each fix. `script` is the one that they were made for. */
export function Fixes({ script, fixes }: { script: string; fixes: Fix[] }) {
  const { fix } = useContext(Actions);
  return (
    <>
      {fixes.map(({ title, edits }) => (
        <Button key={title} onClick={() => fix(script, edits)}>
          {sentence(title)}
        </Button>
      ))}
    </>
  );
}
