// Saved work. A visit (a link, or an example opened over saved work) is kept apart, for this tab only.
import { signal } from '@preact/signals';
import type { Input } from '../../link/input.ts';
import { fields, readSnapshot } from '../../link/snapshot.ts';
import { recall, remember } from './storage.ts';
import { ORIGINS, type Work, work, workFrom } from './work.ts';

const VERSION = 1;
const SAVE_DELAY_MS = 300;

export interface Visit {
  title: string;
  fragment: string;
}

export interface Saved {
  work: Work;
  /** The names of inputs that could not be kept. */
  omitted: string[];
}

export const visit = signal<Visit>();

/** What the last save left out. */
export const unsaved = signal<'data' | 'everything'>();

function toSaved({ script, origin, settings, data, files }: Work, withData: boolean) {
  const fits = (input: Input) => withData && input.text !== undefined;
  const stored = ({ file, text }: Input) => ({ name: file.name, text });
  return {
    version: VERSION,
    script,
    origin,
    settings,
    data: fits(data) ? stored(data) : undefined,
    files: files.filter(fits).map(stored),
    omitted: [data, ...files].filter((input) => !fits(input) && input.file.size).map(({ file }) => file.name),
    visit: visit.value,
  };
}

function readSaved(json: unknown): Saved {
  const { origin, omitted } = fields(json);
  return {
    work: workFrom(readSnapshot(json), ORIGINS.find((known) => known === origin) ?? 'own'),
    omitted: Array.isArray(omitted) ? omitted.map(String) : [],
  };
}

export const savedWork = (): Saved | undefined => recall('localStorage', 'work', readSaved);

export function savedVisit(): (Saved & { visit: Visit }) | undefined {
  return recall('sessionStorage', 'visit', (json) => ({ ...readSaved(json), visit: fields(json).visit as Visit }));
}

export const forgetVisit = (): boolean => remember('sessionStorage', 'visit', undefined);

let timer: number | undefined;

export function save(): void {
  clearTimeout(timer);
  timer = undefined;
  const [store, key] = visit.value ? (['sessionStorage', 'visit'] as const) : (['localStorage', 'work'] as const);
  if (remember(store, key, toSaved(work.value, true))) unsaved.value = undefined;
  else unsaved.value = remember(store, key, toSaved(work.value, false)) ? 'data' : 'everything';
}

export function saveSoon(): void {
  timer ??= window.setTimeout(save, SAVE_DELAY_MS);
}

export function finishSaving(): void {
  if (timer !== undefined) save();
}
