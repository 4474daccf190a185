import type { Fix } from '../../engine/types.ts';
import { sentence } from '../../ui/words.ts';
import { Button } from '../Button.tsx';
import { fixScript } from '../state/editing.ts';

/** A button for each fix. `script` is the one that they were made for. */
export function Fixes({ script, fixes }: { script: string; fixes: Fix[] }) {
  function apply(fix: Fix) {
    fixScript(script, fix.edits);
    // The button is about to go, and the keyboard's place with it.
    document.querySelector<HTMLElement>('.result [role=tab][aria-selected=true]')?.focus();
  }
  return (
    <>
      {fixes.map((fix) => (
        <Button key={fix.title} onClick={() => apply(fix)}>
          {sentence(fix.title)}
        </Button>
      ))}
    </>
  );
}
