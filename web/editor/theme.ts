import { EditorView } from '@codemirror/view';

const underline = (colour: string, style: string) => ({
  backgroundImage: 'none',
  textDecoration: `underline ${style} ${colour} 1px`,
  textDecorationSkipInk: 'none',
  textUnderlineOffset: '3px',
});

/** Drawn with the variables of ui/theme.css, so one theme serves light and dark. */
export const editorTheme = EditorView.theme({
  '&': { height: '100%', backgroundColor: 'var(--surface)', fontSize: 'var(--code-size)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)', tabSize: '8' },
  '.cm-line': { padding: '0 12px 0 4px' },
  '.cm-line::selection, .cm-line ::selection': { backgroundColor: 'var(--selection)' },
  '.cm-placeholder': { color: 'var(--muted)', fontFamily: 'var(--sans)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--surface)', color: 'var(--muted)' },
  '&.cm-focused .cm-gutters': { boxShadow: 'inset 2px 0 var(--accent)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '36px', padding: '0 8px', fontSize: '11px', lineHeight: '20px' },

  '.shown-step': { backgroundColor: 'var(--accent-wash)', borderRadius: '3px' },
  '.cm-lintRange-error': underline('var(--error)', 'wavy'),
  '.cm-lintRange-warning': underline('var(--doubt)', 'dashed'),

  '.cm-tooltip': {
    maxWidth: 'min(460px, 92vw)',
    border: '1px solid var(--line)',
    borderRadius: '6px',
    backgroundColor: 'var(--raised)',
    boxShadow: 'var(--shadow)',
    font: '13px/1.45 var(--sans)',
  },
  '.cm-tooltip-section:not(:first-child)': { borderTop: '1px solid var(--line)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '3px', fontFamily: 'var(--mono)', fontSize: '12px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px', borderRadius: '4px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    backgroundColor: 'var(--accent-wash)',
    color: 'var(--text)',
  },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': { marginLeft: '12px', color: 'var(--muted)', font: '12px var(--sans)' },
  '.cm-tooltip.cm-completionInfo, .hover-help': { padding: '7px 10px' },
  '.hover-help code': { display: 'block', marginBottom: '4px', color: 'var(--code-step)', whiteSpace: 'pre-wrap' },
  '.cm-diagnostic': { padding: '7px 10px', margin: '0' },
  '.cm-diagnostic-error': { borderLeft: '3px solid var(--error)' },
  '.cm-diagnostic-warning': { borderLeft: '3px solid var(--doubt)' },
  '.cm-diagnosticText': { display: 'block' },
  '.cm-diagnosticAction': {
    margin: '6px 6px 0 0',
    padding: '2px 9px',
    border: '1px solid var(--control-line)',
    borderRadius: '6px',
    backgroundColor: 'var(--raised)',
    color: 'var(--text)',
  },
});
