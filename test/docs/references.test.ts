import { Help } from 'commander';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { program } from '../../src-main/cli/program';
import { expressionFunctions } from '../../src-shared/rules/expression-functions';
import { useServer } from '../support/server';

const api = useServer();

const code = (text) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

/** `npx vitest run references --update` writes these pages again. */
const expectPage = async (name, parts) =>
  expect(await format(parts.join('\n\n'), { parser: 'markdown' })).toMatchFileSnapshot(`../../docs/${name}`);

test('the reference of rules and functions is up to date', async () => {
  const catalog = await api.call('rules.catalog');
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
    '### File-level rules',
    `These are judged from the profile alone, take no filter, and can apply to every import: ${catalog
      .filter((rule) => rule.fromProfile)
      .map(({ name }) => code(name))
      .join(', ')}.`,
    '`unique` is one too, with `fileLevel: true`. An absent column fails `required_column` and skips the rest.',
    ...section('cleanser', 'Cleansers', true),
    ...section('comparison', 'Comparisons'),
    '## Functions',
    functions(false),
    'In aggregation and cross-table rules, also:',
    functions(true),
  ]);
});

test('the reference of commands is up to date', async () => {
  const help = new Help();
  const meaning = ({ description, mandatory, argChoices, defaultValue, envVar }) =>
    [
      description.replace(/--[a-z-]+|\{.*}/g, code),
      mandatory && 'required',
      argChoices && `one of ${argChoices.map(code).join(' ')}`,
      defaultValue !== undefined && `the default is ${code(String(defaultValue))}`,
      envVar && `also read from ${code(envVar)}`,
    ]
      .filter(Boolean)
      .join('; ');
  const optionRows = (options) => options.map((option) => [code(option.flags), meaning(option)]);

  // A group of options means the same in every command, so it is listed once.
  const groups = new Map();
  const groupLink = (heading, { options }) => {
    const [, title, remark] = /^(.*) \((.*)\):$/.exec(heading);
    const rows = optionRows(options.filter(({ helpGroupHeading }) => helpGroupHeading === heading));
    const section = [`## ${title}`, `${capital(remark)}.`, table(['Option', 'Meaning'], rows)];
    expect(section).toEqual(groups.get(title) ?? section);
    groups.set(title, section);
    return `[${title}](#${title.toLowerCase().replaceAll(' ', '-')})`;
  };

  const sections = (command, path, depth) => {
    const name = `${path} ${command.name()}`;
    const operands = command.registeredArguments;
    const headings = new Set(command.options.flatMap(({ helpGroupHeading }) => helpGroupHeading ?? []));
    const links = [...headings].map((heading) => groupLink(heading, command));
    const rows = [
      ...operands.filter(({ description }) => description).map((each) => [code(each.name()), meaning(each)]),
      ...optionRows(command.options.filter(({ helpGroupHeading }) => !helpGroupHeading)),
    ];
    // The guides have examples that run on the sample.
    const about = command.description().replace(/^Example: .*\n\n/, '') || command.summary();
    const sentence = about.startsWith('Example:') ? command.summary() : about;
    return [
      `${'#'.repeat(depth)} ${name}`,
      code(help.commandUsage(command)),
      sentence
        .replace(/^(?!k-means)./, capital)
        .replace(/\.?$/, '.')
        .replace(/--[a-z-]+/g, code),
      ...(rows.length > 0 ? [table(['Takes', 'Meaning'], rows)] : []),
      ...(links.length > 0 ? [`More options: ${links.join(', ')}.`] : []),
      ...command.commands.flatMap((child) => sections(child, name, depth + 1)),
    ];
  };
  const commands = program.commands.flatMap((command) => sections(command, program.name(), 2));
  await expectPage('commands.md', [
    '# Commands',
    'This page is generated from the code. [The command line](command-line.md) has what all commands share.',
    ...commands,
    ...[...groups.values()].flat(),
  ]);
});

test('the reference of routes is up to date', async () => {
  const { paths } = (await api.send('GET', '/openapi.json')).body;
  const byTag = new Map();
  for (const [path, methods] of Object.entries(paths))
    for (const [method, route] of Object.entries(methods)) {
      const { tags, summary, security, parameters = [], requestBody } = route;
      const [type, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
      const query = parameters.filter((each) => each.in === 'query').map(({ name }) => code(name));
      const fields = Object.keys(schema?.properties ?? {}).map(code);
      const shape = type === 'application/json' ? 'JSON' : 'a file';
      const body = fields.join(', ') || shape;
      const takes = [query.length > 0 && `Query: ${query.join(', ')}`, type && `Body: ${body}`];
      const needs = security[0]?.bearer.map(code).join(', ') ?? '';
      const row = [code(`${method.toUpperCase()} ${path}`), summary, needs, takes.filter(Boolean).join('. ')];
      byTag.set(tags[0], [...(byTag.get(tags[0]) ?? []), row]);
    }
  await expectPage('routes.md', [
    '# Routes',
    "This page is generated from `/openapi.json`, which also has each field's type. [The HTTP API](http-api.md) and [Pipelines](channels.md) say how the routes behave, and [the server's page](http.md#users-and-api-keys) what each scope is.",
    ...[...byTag].flatMap(([tag, rows]) => [`## ${tag}`, table(['Route', 'Does', 'Needs', 'Takes'], rows)]),
  ]);
});
