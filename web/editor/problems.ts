// Underlines with one-click fixes: the last run's problems while the script is as it ran, else the checker's.
import { type Diagnostic, forEachDiagnostic, linter, nextDiagnostic } from '@codemirror/lint';
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import { assist } from '../engine/assist.ts';
import type { ScriptProblems } from '../engine/problems.ts';
import { sentence } from '../ui/words.ts';

export const FIX_EVENT = 'input.fix';

export const setRunProblems = StateEffect.define<ScriptProblems | undefined>();

const runProblems = StateField.define<ScriptProblems | undefined>({
  create: () => undefined,
  update: (found, change) =>
    change.effects.reduce((last, each) => (each.is(setRunProblems) ? each.value : last), found),
});

async function diagnose(view: EditorView): Promise<Diagnostic[]> {
  const { doc } = view.state;
  const script = doc.toString();
  if (!script.trim()) return [];
  const ran = view.state.field(runProblems);
  const problems = ran?.script === script ? ran.problems : await assist('check', script);
  return problems.flatMap(({ span, severity, message, hints, fixes }) => {
    const actions = (view.state.readOnly ? [] : fixes).map(({ title, edits }) => ({
      name: sentence(title),
      apply: () => view.state.doc.eq(doc) && view.dispatch({ changes: edits, userEvent: FIX_EVENT }),
    }));
    return span ? [{ ...span, severity, actions, message: [message, ...hints].map(sentence).join('\n') }] : [];
  });
}

/** Only a lone fix: between several, such as day first and month first, the person must choose. */
function fixAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const fixes: (() => void)[] = [];
  forEachDiagnostic(view.state, ({ actions = [] }, from, to) => {
    if (from <= head && head <= to) fixes.push(...actions.map((action) => () => action.apply(view, from, to)));
  });
  if (fixes.length === 1) fixes[0]();
  return fixes.length === 1;
}

export const underlines: Extension = [
  runProblems,
  linter(diagnose, {
    delay: 200,
    needsRefresh: (update) => update.startState.field(runProblems) !== update.state.field(runProblems),
  }),
  keymap.of([
    { key: 'F8', run: nextDiagnostic },
    { key: 'Mod-.', run: fixAtCursor },
  ]),
];
