// Web storage that may be blocked or full. Even naming `localStorage` can throw, so it is passed by name.
type Store = 'localStorage' | 'sessionStorage';

/** Where format 1 kept saved work, and a tab's edited link or example. */
export const FORMAT_1_SLOTS = [
  ['localStorage', 'work'],
  ['sessionStorage', 'visit'],
] as const;

/** Undefined if there is nothing, or `read` throws on what there is. */
export function recall<T>(store: Store, key: string, read: (json: unknown) => T): T | undefined {
  try {
    const text = window[store].getItem(`datewright.${key}`);
    return text === null ? undefined : read(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Whether it could be stored. `undefined` removes the key. */
export function remember(store: Store, key: string, value: unknown): boolean {
  try {
    if (value === undefined) window[store].removeItem(`datewright.${key}`);
    else window[store].setItem(`datewright.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
