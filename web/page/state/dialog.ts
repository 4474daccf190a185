import { signal } from '@preact/signals';
import type { VNode } from 'preact';

/** The one that is open. */
export const dialog = signal<VNode<object>>();

export function closeDialog(): void {
  // Closing it, and not only removing it, gives the focus back to what opened it.
  document.querySelector('dialog')?.close();
  dialog.value = undefined;
}
