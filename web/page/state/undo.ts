// The page's two editors hold the undo histories, also for the changes that clicks make.
import { signal } from '@preact/signals';
import type { EditorHandle } from '../../editor/Editor.tsx';

export interface UndoHistories {
  script?: string;
  data?: string;
}

export const editorHandles = {
  script: { current: null as EditorHandle | null },
  data: { current: null as EditorHandle | null },
};

export const canUndoScript = signal(false);

export const undoScript = (): void => editorHandles.script.current?.undo();
export const redoScript = (): void => editorHandles.script.current?.redo();
