// Colours from the core's own lexer and parser. Old colours move with an edit until the new ones arrive.
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from '@codemirror/view';
import { assist } from '../engine/assist.ts';

/** A set of marks that follows edits, and an effect that replaces it. */
export function marksField() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, change) =>
      change.effects.findLast((effect) => effect.is(replace))?.value ?? marks.map(change.changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, replace };
}

const colours = marksField();

const painter = ViewPlugin.define((view) => {
  let asking = false;

  async function paint() {
    if (asking) return;
    asking = true;
    const { doc } = view.state;
    const tokens = await assist('highlight', doc.toString()).finally(() => {
      asking = false;
    });
    if (view.state.doc !== doc) return paint();
    const marks = tokens
      .filter(({ from, to }) => from < to)
      .map(({ from, to, kind }) => Decoration.mark({ class: `token-${kind}` }).range(from, to));
    view.dispatch({ effects: colours.replace.of(Decoration.set(marks)) });
  }

  paint();
  return { update: (update) => update.docChanged && paint() };
});

export const highlighting: Extension = [colours.field, painter];
