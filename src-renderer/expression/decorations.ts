import { Decoration, EditorView } from '@codemirror/view';
import { tokensOf } from '@shared/rules/expression-text';
import type { ExpressionProblem } from '@shared/rules/rule';

const marked = (kind: string, from: number, to: number) =>
  Decoration.mark({ attributes: { 'data-token': kind } }).range(from, to);

export const colouring = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(tokensOf(doc.toString()).map(({ kind, from, to }) => marked(kind, from, to))),
);

/** A problem at a single place, such as the end, underlines the character there. */
export const underlining = (problem: ExpressionProblem) =>
  EditorView.decorations.compute(['doc'], ({ doc }) => {
    const to = Math.min(Math.max(problem.to, problem.from + 1), doc.length);
    return Decoration.set(to > 0 ? marked('problem', Math.min(problem.from, to - 1), to) : []);
  });

export const theme = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { maxHeight: '220px', fontFamily: 'inherit', lineHeight: 'inherit' },
  '.cm-content': { padding: '5px 0', caretColor: 'var(--text) !important' },
  '.cm-line': { padding: '0 9px' },
  '.cm-placeholder': { color: 'var(--faint)' },
  '[data-token=keyword]': { color: 'var(--muted)', fontWeight: '600' },
  '[data-token=name]': { color: 'var(--accent)' },
  '[data-token=text]': { color: 'var(--good)' },
  '[data-token=number]': { color: 'var(--missing)' },
  '[data-token=comment]': { color: 'var(--muted)', fontStyle: 'italic' },
  '[data-token=problem]': {
    background: 'var(--mismatched-wash)',
    textDecoration: 'underline wavy var(--mismatched)',
    textDecorationSkipInk: 'none',
    textUnderlineOffset: '3px',
  },
  '.cm-tooltip': {
    border: '1px solid var(--line-strong)',
    borderRadius: '6px',
    background: 'var(--surface)',
    boxShadow: 'var(--mantine-shadow-md)',
    color: 'var(--text)',
    fontSize: '12px',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '3px', fontFamily: 'var(--mantine-font-family-monospace)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 6px', borderRadius: '4px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--accent-wash)',
    color: 'inherit',
  },
  '.cm-completionMatchedText': { fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': { color: 'var(--muted)', fontStyle: 'normal' },
  '.cm-tooltip.cm-completionInfo': { padding: '5px 9px', fontFamily: 'var(--mantine-font-family)' },
});
