import './dialogs.css';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../ui/Button.tsx';
import { copy } from '../../ui/clipboard.ts';
import { closeDialog } from '../state/dialog.ts';

interface DialogProps {
  title: string;
  /** A large one has a fixed height, so that it does not jump as its content is searched. */
  size?: 'small' | 'medium' | 'large';
  /** Beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, size = 'medium', tools, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={size}
      aria-label={title}
      onClose={closeDialog}
      onMouseDown={(event) => event.target === dialog.current && closeDialog()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        {tools}
        <Button look="quiet" icon="close" title="Close" onClick={closeDialog} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

/** Says in place whether it worked, since a dialog covers the page's own messages. */
export function CopyButton({ text, look, children }: { text?: string; look?: string; children: string }) {
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => setCopied(undefined), [text]);
  return (
    <Button look={look} icon={copied ? 'ok' : 'copy'} disabled={!text} onClick={() => copy(text ?? '').then(setCopied)}>
      <span aria-live="polite">
        {copied === undefined ? children : copied ? 'Copied' : 'Not allowed: copy it by hand'}
      </span>
    </Button>
  );
}
