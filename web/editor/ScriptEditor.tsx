// The editor for SCL: colours, completion, hover help and underlines, all worked out by the core.
import type { Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap } from '@codemirror/view';
import type { RefObject } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { ScriptProblems } from '../engine/problems.ts';
import type { Utf16Span } from '../engine/types.ts';
import { Editor, type EditorProps } from './Editor.tsx';
import { completion, hoverHelp } from './help.ts';
import { highlighting, marksField } from './highlight.ts';
import { setRunProblems, underlines } from './problems.ts';

export interface ScriptEditorProps extends Omit<EditorProps, 'extensions' | 'label'> {
  /** The column names to complete. */
  columns?: string[];
  /** What the last run found. */
  problems?: ScriptProblems;
  /** The step whose table is in view. */
  shownStep?: Utf16Span;
  /** Ctrl/Cmd+Enter. */
  onRun?: () => void;
  onStepNameClick?: (offset: number) => void;
}

const shownStepMark = marksField();

function scriptExtensions(props: RefObject<ScriptEditorProps>): Extension {
  return [
    keymap.of([{ key: 'Mod-Enter', run: () => props.current.onRun?.() ?? true }]),
    EditorView.lineWrapping,
    highlighting,
    shownStepMark.field,
    completion(() => props.current.columns ?? []),
    hoverHelp,
    underlines,
    EditorView.domEventHandlers({
      click(event, view) {
        const name = (event.target as Element).closest('.token-step');
        if (name) props.current.onStepNameClick?.(view.posAtDOM(name));
      },
    }),
  ];
}

export function ScriptEditor(props: ScriptEditorProps) {
  const { problems, shownStep } = props;
  const ownRef = useRef<EditorView>(null);
  const view = props.viewRef ?? ownRef;
  const latest = useRef(props);
  latest.current = props;
  const extensions = useMemo(() => scriptExtensions(latest), []);

  useEffect(() => view.current?.dispatch({ effects: setRunProblems.of(problems) }), [view, problems]);

  useEffect(() => {
    const fits = shownStep && shownStep.from < shownStep.to && shownStep.to <= (view.current?.state.doc.length ?? 0);
    const marks = fits ? [Decoration.mark({ class: 'shown-step' }).range(shownStep.from, shownStep.to)] : [];
    view.current?.dispatch({ effects: shownStepMark.replace.of(Decoration.set(marks)) });
  }, [view, shownStep]);

  return <Editor {...props} label="Script" extensions={extensions} viewRef={view} />;
}
