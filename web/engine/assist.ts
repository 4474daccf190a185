// The core's functions that need no data, on a worker of their own, so that editing never waits for a run.
import { Thread } from './thread.ts';
import type { AssistVerb, Core } from './worker.ts';

let thread: Thread | undefined;

export function assist<Verb extends AssistVerb>(verb: Verb, ...args: Parameters<Core[Verb]>) {
  if (!thread || thread.ended) thread = new Thread();
  return thread.call((verbs) => verbs.assist(verb, args)) as Promise<ReturnType<Core[Verb]>>;
}
