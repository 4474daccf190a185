// CodeMirror as a controlled component, for a document or a shadow root that has ui/theme.css.
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
  undoDepth,
} from '@codemirror/commands';
import { Annotation, type ChangeSpec, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { editorTheme } from './theme.ts';

/** For those who keep and use the editor's undo history from outside. */
export interface EditorHandle {
  /** As text to store. Empty if it has grown too long for that. */
  history(): string;
  undo(): void;
  redo(): void;
}

export interface EditorProps {
  label: string;
  value: string;
  /** Called for the person's edits, not for a new `value`. */
  onChange?: (value: string, update: ViewUpdate) => void;
  onCanUndo?: (canUndo: boolean) => void;
  /** This prop and those below are read once. */
  placeholder?: string;
  readOnly?: boolean;
  extensions?: Extension;
  viewRef?: RefObject<EditorView | null>;
  handleRef?: RefObject<EditorHandle | null>;
  /** What a handle gave earlier. */
  history?: string;
}

const STORED_HISTORY_LENGTH = 4 * 2 ** 20;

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

/** A stored history is used only if it ends in this very text. */
function createState(doc: string, extensions: Extension, stored?: string): EditorState {
  const fresh = EditorState.create({ doc, extensions });
  try {
    if (!stored) return fresh;
    const resumed = EditorState.fromJSON(JSON.parse(stored), { extensions }, { history: historyField });
    return resumed.doc.eq(fresh.doc) ? resumed : fresh;
  } catch {
    return fresh;
  }
}

function handleOf(view: EditorView): EditorHandle {
  let last = { doc: undefined as unknown, stored: '' };
  function history() {
    const { state } = view;
    if (last.doc !== state.doc)
      last = { doc: state.doc, stored: JSON.stringify(state.toJSON({ history: historyField })) };
    return last.stored.length > STORED_HISTORY_LENGTH ? '' : last.stored;
  }
  return { history, undo: () => undo(view), redo: () => redo(view) };
}

function createView(parent: HTMLElement, props: RefObject<EditorProps>): EditorView {
  const { label, value, readOnly = false, extensions = [], placeholder: hint } = props.current;
  const all = [
    extensions,
    editorTheme,
    lineNumbers(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    hint ? placeholder(hint) : [],
    EditorState.readOnly.of(readOnly),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorView.updateListener.of((update) => {
      props.current.onCanUndo?.(undoDepth(update.state) > 0);
      if (!update.docChanged || update.transactions.some((change) => change.annotation(fromProps))) return;
      props.current.onChange?.(update.state.doc.toString(), update);
    }),
  ];
  return new EditorView({ parent, state: createState(value, all, props.current.history) });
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
    const { handleRef, onCanUndo } = latest.current;
    if (handleRef) handleRef.current = handleOf(created);
    onCanUndo?.(undoDepth(created.state) > 0);
    return () => {
      if (handleRef) handleRef.current = null;
      created.destroy();
    };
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
