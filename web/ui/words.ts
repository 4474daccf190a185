// Figures as the interface writes them: always in English, like the words around them.
const digits = new Intl.NumberFormat('en');

export const number = (value: number): string => digits.format(value);

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export function duration(ms: number): string {
  if (ms < 1) return '<1 ms';
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function size(bytes: number): string {
  if (bytes < 1024) return count(bytes, 'byte');
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** The time of day if it is today, and else the day. */
export function timeOf(millis: number): string {
  const isToday = new Date(millis).toDateString() === new Date().toDateString();
  return new Date(millis).toLocaleString('en-GB', isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

/** The core words its messages in lower case, to be quoted after a place. */
export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const SHORTCUT_KEY = /Mac|iPhone|iPad/.test(navigator.platform) ? '⌘' : 'Ctrl';
