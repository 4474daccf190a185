// CodeMirror as a controlled component, for a document or a shadow root that has ui/theme.css.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { Annotation, type ChangeSpec, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { editorTheme } from './theme.ts';

export interface EditorProps {
  label: string;
  value: string;
  /** Called for the person's edits, not for a new `value`. */
  onChange?: (value: string, update: ViewUpdate) => void;
  /** This prop and those below are read once. */
  placeholder?: string;
  readOnly?: boolean;
  extensions?: Extension;
  viewRef?: RefObject<EditorView | null>;
}

const fromProps = Annotation.define<boolean>();

/** One change that leaves the common start and end alone, and with them the cursor and the highlighting. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

function createView(parent: HTMLElement, props: RefObject<EditorProps>): EditorView {
  const { label, value, readOnly = false, extensions = [], placeholder: hint } = props.current;
  return new EditorView({
    parent,
    doc: value,
    extensions: [
      extensions,
      editorTheme,
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      hint ? placeholder(hint) : [],
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || update.transactions.some((change) => change.annotation(fromProps))) return;
        props.current.onChange?.(update.state.doc.toString(), update);
      }),
    ],
  });
}

export function Editor(props: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const ownRef = useRef<EditorView>(null);
  const view = props.viewRef ?? ownRef;
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const created = createView(parent.current as HTMLElement, latest);
    view.current = created;
    return () => created.destroy();
  }, [view]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const before = editor.state.doc.toString();
    const after = editor.state.toText(props.value).toString();
    if (before === after) return;
    editor.dispatch({
      changes: difference(before, after),
      annotations: [fromProps.of(true), isolateHistory.of('full')],
    });
  }, [view, props.value]);

  return <div class="editor" ref={parent} />;
}
