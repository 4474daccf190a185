// Completion and hover help.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  selectedCompletion,
} from '@codemirror/autocomplete';
import { type Extension, Prec } from '@codemirror/state';
import { type EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { assist } from '../engine/assist.ts';

/** Enter after a whole name means a new line, though the list still offers that name. */
function closeIfTyped(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const word = /\w+$/.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0];
  if (word && selectedCompletion(state)?.label.toLowerCase() === word.toLowerCase()) closeCompletion(view);
  return false;
}

export function completion(columns: () => string[]): Extension {
  async function source({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    // After a space, a bar or a closing mark, an open list would turn the next Enter into a choice.
    if (!explicit && /^[\s|)\]},]?$/.test(state.sliceDoc(pos - 1, pos))) return null;
    const found = await assist('complete', state.doc.toString(), pos, columns());
    if (!found) return null;
    const rest = found.to - pos;
    return {
      from: found.from,
      options: found.items.map(({ label, insert, detail, help }) => ({
        label,
        detail,
        info: help,
        apply: (view, _option, from, to) =>
          view.dispatch({
            changes: { from, to: Math.min(to + rest, view.state.doc.length), insert },
            selection: { anchor: from + insert.length },
            userEvent: 'input.complete',
          }),
      })),
    };
  }
  return [
    Prec.highest(keymap.of([{ key: 'Enter', run: closeIfTyped }])),
    autocompletion({ override: [source], icons: false }),
    keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  ];
}

export const hoverHelp: Extension = hoverTooltip(async (view, at) => {
  const found = await assist('hover', view.state.doc.toString(), at);
  if (!found) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'hover-help' });
  dom.append(Object.assign(document.createElement('code'), { textContent: found.signature }), found.help);
  return { pos: found.span.from, end: found.span.to, create: () => ({ dom }) };
});
