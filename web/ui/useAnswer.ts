import { useEffect, useState } from 'preact/hooks';
import { ignoreAbort } from '../engine/thread.ts';

/** The latest answer to a question that is asked again when `inputs` change. The previous one stands until then. */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let wanted = true;
    Promise.resolve(ask()).then((value) => wanted && setAnswer(value), ignoreAbort);
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
