import { createContext } from 'preact';
import type { Edit, Utf16Span } from '../engine/types.ts';

export interface ScriptActions {
  /** `script` is the one that the edits were made for. */
  fix(script: string, edits: Edit[]): void;
  /** A fix that chooses how this data's dates are read. Left out, it is a fix like any other. */
  settle?(script: string, edits: Edit[]): void;
  reveal(span: Utf16Span): void;
}

/** How a finding reaches the script that it is about. The page and each embed provide their own. */
export const Actions = createContext<ScriptActions>({ fix() {}, reveal() {} });
