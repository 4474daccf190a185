import { sentence } from '../../ui/words.ts';
import { ENTRIES, type EntryName } from './entries.ts';
import { useTarget } from './target.ts';

/** Arrows, Home and End move through the list, and a letter goes to the next item that starts with it. */
function onKeyDown(event: KeyboardEvent) {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[role=menuitem]')];
  const at = items.indexOf(event.target as HTMLElement);
  const later = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  const moves: Record<string, HTMLElement | undefined> = {
    ArrowDown: later[0],
    ArrowUp: items.at(at - 1),
    Home: items[0],
    End: items.at(-1),
  };
  const next = moves[event.key] ?? later.find((item) => item.textContent?.[0].toLowerCase() === event.key);
  if (!next || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  next.focus();
}

export function ActionList({ onChoose }: { onChoose(name: EntryName): void }) {
  const { menu } = useTarget();
  const entries = menu.entries.flatMap((entry): { kind: EntryName; whyNot?: string }[] =>
    entry.kind === 'group' && menu.grouping ? [entry, { kind: 'chart' }] : [entry],
  );
  // What keeps the column from being sorted keeps nearly all the rest from applying, and is said once.
  const common = entries.find(({ kind }) => kind === 'sort')?.whyNot;
  return (
    <>
      {common && (
        <p class="column-menu-note" id="column-menu-reason">
          {sentence(common)}.
        </p>
      )}
      <div class="action-list" role="menu" aria-label="Actions" onKeyDown={onKeyDown}>
        {entries.map(({ kind, whyNot }, index) => (
          <button
            key={kind}
            type="button"
            role="menuitem"
            tabIndex={index ? -1 : 0}
            aria-disabled={whyNot !== undefined}
            aria-describedby={whyNot && whyNot === common ? 'column-menu-reason' : undefined}
            data-starts-group={index > 0 && ENTRIES[kind].group !== ENTRIES[entries[index - 1].kind].group}
            onClick={() => whyNot ?? onChoose(kind)}
          >
            {ENTRIES[kind].title}…{whyNot && whyNot !== common && <small>{sentence(whyNot)}.</small>}
          </button>
        ))}
      </div>
    </>
  );
}
