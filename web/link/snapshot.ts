// Version 1 of what links hold, and saved work once did. Every later release must read it: add fields, never change them.
import type { Settings } from '../engine/types.ts';
import type { Choice } from './choices.ts';

/** UTF-8 as `text`; any other bytes as `base64`. */
export type StoredFile = { name: string; text: string } | { name: string; base64: string };

export interface Snapshot {
  script: string;
  settings: Settings;
  data?: StoredFile;
  /** What FileRead can open. */
  files?: StoredFile[];
  /** The parts of the script that hold for this data alone. */
  choices?: Choice[];
}

const SETTINGS = ['zone', 'locale', 'now'] as const;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

export function fields(value: unknown): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new TypeError('expected an object');
}

function text(value: unknown): string {
  if (typeof value === 'string') return value;
  throw new TypeError('expected text');
}

function storedFile(value: unknown): StoredFile {
  const file = fields(value);
  const name = text(file.name);
  return 'base64' in file ? { name, base64: btoa(atob(text(file.base64))) } : { name, text: text(file.text) };
}

function choice(value: unknown): Choice {
  const { wrote, replaced } = fields(value);
  return { wrote: text(wrote), replaced: text(replaced) };
}

/** Checks parsed JSON from outside, and keeps only the fields that it knows. Throws if one has the wrong type. */
export function readSnapshot(value: unknown): Snapshot {
  const { script, settings = {}, data, files, choices } = fields(value);
  const given = fields(settings);
  const snapshot: Snapshot = { script: text(script), settings: {} };
  for (const name of SETTINGS) if (name in given) snapshot.settings[name] = text(given[name]);
  if (data !== undefined) snapshot.data = storedFile(data);
  if (files !== undefined) snapshot.files = (files as unknown[]).map(storedFile);
  if (choices !== undefined) snapshot.choices = (choices as unknown[]).map(choice);
  return snapshot;
}
