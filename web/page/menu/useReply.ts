import { useEffect, useState } from 'preact/hooks';
import { isAbort } from '../../engine/thread.ts';
import { sentence } from '../../ui/words.ts';

export interface Reply<T> {
  value?: T;
  /** Why there is no value. */
  refusal?: string;
  /** Whether this is still the reply to an earlier question. */
  stale: boolean;
}

/** The core's reply to a question that is asked again, after a pause for typing, when `key` or `source` changes. */
export function useReply<T>(ask: () => Promise<T> | undefined, key: string, source?: unknown, pauseMs = 0): Reply<T> {
  const [last, setLast] = useState<{ key: string; source: unknown; value?: T; refusal?: string }>();
  useEffect(() => {
    let wanted = true;
    const reply = () =>
      Promise.resolve(ask()).then(
        (value) => wanted && setLast({ key, source, value }),
        (error) => wanted && !isAbort(error) && setLast({ key, source, refusal: `${sentence(error.message)}.` }),
      );
    const timer = setTimeout(reply, last ? pauseMs : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, source]);
  return { value: last?.value, refusal: last?.refusal, stale: last?.key !== key || last.source !== source };
}

export const TYPING_PAUSE_MS = 150;
