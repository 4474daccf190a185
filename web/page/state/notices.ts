import { signal } from '@preact/signals';
import { sentence } from '../../ui/words.ts';

const TOAST_MS = 3000;
const READING_MS_PER_CHARACTER = 50;

export interface Notice {
  tone: 'info' | 'warning';
  text: string;
  action?: { title: string; run: () => void };
}

/** Stays until it is dismissed or replaced. */
export const notice = signal<Notice>();

/** Confirms an action, and goes away. */
export const toast = signal<string>();

let toastTimer: number | undefined;

export function showToast(text: string): void {
  toast.value = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(
    () => {
      toast.value = undefined;
    },
    TOAST_MS + text.length * READING_MS_PER_CHARACTER,
  );
}

export function warn(text: string): void {
  notice.value = { tone: 'warning', text };
}

export const warnOf = (error: Error): void => warn(sentence(error.message));
