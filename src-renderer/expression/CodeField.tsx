import { autocompletion, completionStatus, type CompletionSource } from '@codemirror/autocomplete';
import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import { EditorView, keymap, placeholder as showingPlaceholder, tooltips } from '@codemirror/view';
import { limits } from '@shared/limits';
import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import { notify } from '../components/notify';
import { completing } from './completion';
import { colouring, theme, underlining } from './decorations';
import type { ExpressionProps } from './ExpressionEditor';

const fromProps = new Compartment();
const fromOutside = Annotation.define<true>();

const withinLimit = EditorState.changeFilter.of(({ newDoc }) => {
  const fits = newDoc.length <= limits.expressionLength;
  if (!fits) notify(`An expression may have at most ${limits.expressionLength} characters.`);
  return fits;
});

/** While the list is open, Escape closes it and not the dialog around the field. */
const keepingEscape = EditorView.contentAttributes.of(({ state }) =>
  completionStatus(state) === 'active' ? { 'data-mantine-stop-propagation': 'true' } : null,
);

export default function CodeField(props: ExpressionProps & { problemId: string }) {
  const { value, label, placeholder, problem, problemId } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const initial = useEffectEvent(() => value);
  const changed = useEffectEvent(props.onChange);
  const complete = useEffectEvent<CompletionSource>((context) => completing(props)(context));

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: initial(),
      extensions: [
        history(),
        autocompletion({ override: [(context) => complete(context)], icons: false }),
        keymap.of([...standardKeymap, ...historyKeymap]),
        // A dialog would clip a list inside it.
        tooltips({ parent: document.body }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) changed(state.doc.toString());
        }),
        [withinLimit, keepingEscape, colouring, theme, fromProps.of([])],
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const { state } = view.current!;
    if (state.doc.eq(state.toText(value))) return;
    const changes = { from: 0, to: state.doc.length, insert: value };
    view.current!.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [value]);

  useLayoutEffect(() => {
    const invalid = problem && { 'aria-invalid': 'true', 'aria-describedby': problemId };
    view.current!.dispatch({
      effects: fromProps.reconfigure([
        EditorView.contentAttributes.of({ 'aria-label': label, ...invalid }),
        placeholder ? showingPlaceholder(placeholder) : [],
        problem ? underlining(problem) : [],
      ]),
    });
  }, [label, placeholder, problem, problemId]);

  return <div ref={parent} />;
}
