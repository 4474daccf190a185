import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

export interface MenuItem {
  title: string;
  note?: string;
  startsGroup?: boolean;
  run: () => unknown;
}

interface MenuProps {
  label: string;
  items: MenuItem[];
  look?: string;
  disabled?: boolean;
  /** Done before the menu opens. */
  prepare?: () => Promise<unknown>;
  /** What the button shows. */
  children: ComponentChildren;
}

export function Menu({ label, items, look = '', disabled, prepare, children }: MenuProps) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useEffect(() => list.current?.querySelector('button')?.focus(), [open]);

  async function show() {
    await prepare?.();
    setOpen(true);
  }

  function close() {
    opener.current?.focus();
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape') return close();
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...(list.current?.children ?? [])] as HTMLElement[];
    buttons.at((buttons.indexOf(event.target as HTMLElement) + step) % buttons.length)?.focus();
  }

  // Safari does not focus a clicked button, which would close the menu before the click lands.
  const keepFocus = (event: MouseEvent) => open && event.preventDefault();

  return (
    <div class="menu">
      <button
        ref={opener}
        type="button"
        class={`button ${look}`}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        disabled={disabled}
        onMouseDown={keepFocus}
        onClick={() => (open ? close() : show())}
      >
        {children}
      </button>
      {open && (
        <div
          ref={list}
          role="menu"
          aria-label={label}
          onKeyDown={onKeyDown}
          onMouseDown={keepFocus}
          onFocusOut={(event) => list.current?.contains(event.relatedTarget as Node) || setOpen(false)}
        >
          {items.map(({ title, note, startsGroup, run }, index) => (
            <button
              key={index}
              data-starts-group={startsGroup}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                close();
                run();
              }}
            >
              <span>{title}</span>
              {note && <span class="muted"> {note}</span>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
