import { format } from 'prettier';
import { expect, test } from 'vitest';
import { expressionFunctions } from '../../src-shared/expression-functions';
import { useAssay } from '../support/assay';

const assay = useAssay();

const code = (text) => `\`${text}\``;
const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

/** `npx vitest run references --update` writes these pages again. */
const expectPage = async (name, parts) =>
  expect(await format(parts.join('\n\n'), { parser: 'markdown' })).toMatchFileSnapshot(`../../docs/${name}`);

test('the reference of rules and functions is up to date', async () => {
  const catalog = await assay.call('rules.catalog');
  const parameter = ({ name, required, default: fallback, choices }) =>
    code(name) +
    (choices ? ` (${choices.map(code).join(', ')})` : '') +
    (fallback === undefined ? (required ? '' : ' (optional)') : ` = ${fallback}`);
  const columns = ({ inputs, moreColumns }) => `${inputs.length}${moreColumns ? ' or more' : ''}`;
  const section = (group, title, outputs = false) => [
    `## ${title}`,
    table(
      ['Rule', outputs ? 'Output' : 'Columns', 'Parameters', outputs ? 'What it does' : 'Passes when'],
      catalog
        .filter((rule) => rule.group === group)
        .map((rule) => [
          code(rule.name),
          outputs ? code(rule.outputs[0]) : columns(rule),
          rule.parameters.map(parameter).join(', '),
          rule.description,
        ]),
    ),
  ];
  const functions = (aggregates) =>
    table(
      ['Function', 'Gives'],
      expressionFunctions
        .filter((each) => each.aggregates === aggregates)
        .map(({ call, meaning }) => [code(call), meaning]),
    );
  await expectPage('built-in-rules.md', [
    '# Built-in rules and functions',
    'This page is generated from the code. [Rules and checks](rules.md) says how they are used.',
    'A missing cell passes every rule but those about missing cells. A filled cell that cannot be read as the type that the rule needs fails it.',
    ...section('values', 'Values'),
    ...section('rows', 'Rows'),
    ...section('table', 'Tables'),
    ...section('file', 'File-level rules'),
    '`unique` is one too, with `fileLevel: true`. An absent column fails `required_column` and skips the rest.',
    ...section('cleanser', 'Cleansers', true),
    ...section('comparison', 'Comparisons'),
    '## Functions',
    functions(false),
    'In aggregation and cross-table rules, also:',
    functions(true),
  ]);
});
