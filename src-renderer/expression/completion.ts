import { snippetCompletion, type Completion, type CompletionSource } from '@codemirror/autocomplete';
import { expressionFunctions } from '@shared/rules/expression-functions';
import { tokensOf, writeName } from '@shared/rules/expression-text';

export interface Vocabulary {
  names: { name: string; detail: string }[];
  /** Offers sum(), count() and the like. */
  aggregates?: boolean;
}

const keywords = 'AND,OR,NOT,IS NULL,IS NOT NULL,BETWEEN,IN,LIKE,CASE,WHEN,THEN,ELSE,END,INTERVAL,DISTINCT,TRUE,FALSE';

export const completing =
  ({ names, aggregates }: Vocabulary): CompletionSource =>
  ({ state, pos, explicit }) => {
    const text = state.doc.toString();
    const token = tokensOf(text).find(({ from, to }) => from < pos && pos <= to);
    if (token ? ['text', 'comment', 'number'].includes(token.kind) : !explicit) return null;
    const from = token?.from ?? pos;

    if (text[from] === '"') {
      const quoted = names.map(({ name, detail }) => ({ label: `"${name.replaceAll('"', '""')}"`, detail }));
      return { from, to: text[pos] === '"' ? pos + 1 : pos, options: quoted };
    }
    const options: Completion[] = [
      ...names.map(({ name, detail }) => ({ label: name, apply: writeName(name), detail, boost: 2 })),
      ...keywords.split(',').map((label) => ({ label, boost: 1 })),
      ...expressionFunctions
        .filter((entry) => aggregates || !entry.aggregates)
        .map(({ name, call, meaning }) =>
          snippetCompletion(call.endsWith('()') ? call : `${name}(\${})`, {
            label: name,
            detail: call.slice(name.length),
            info: meaning,
          }),
        ),
    ];
    return { from, options };
  };
