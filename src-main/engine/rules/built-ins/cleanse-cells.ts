import { counted } from '@shared/wording';
import { AssayError } from '@shared/errors';
import { listedTexts } from '../../rows/filters';
import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { firstOf, missing } from '../logic';
import { parameter } from '../parameters';

export const cleanseCells = builtIn({
  name: 'cleanse_cells',
  title: 'Fixes from Problems',
  description:
    'Replaces exact texts, blank ones included. Each fix lists the text of each column, and then what the first becomes.',
  group: 'cleanser',
  inputs: { in_value: null },
  moreColumns: true,
  unscored: true,
  outputs: ['out_value'],
  parameters: { fixes: parameter.rows('Fixes') },
  objection({ fixes }) {
    const results = new Map(fixes.map((fix) => [JSON.stringify(fix.slice(0, -1)), fix.at(-1)]));
    if (results.size < fixes.length) return 'Two of the fixes are for the same cells.';
    const chained = fixes.find(
      (fix) => (results.get(JSON.stringify([fix.at(-1), ...fix.slice(1, -1)])) ?? fix.at(-1)) !== fix.at(-1),
    );
    return chained !== undefined && `"${chained.at(-1)}" is the result of one fix and the subject of another.`;
  },
  sentence: (_, { fixes }, [column]) => `Apply ${counted(fixes.length, 'fix', 'fixes')} to ${column}`,
  compile(columns, { fixes }, plan) {
    if (fixes.some((fix) => fix.length !== columns.length + 1))
      throw new AssayError(
        'invalid_input',
        `Each fix needs ${columns.length + 1} texts: one for each column, and the result.`,
      );
    const parts = [...columns, null].map((_, place) => sql`texts[${place + 1}]`);
    const [fixed] = plan.lookUp(
      columns.map(({ text }) => sql`coalesce(${text}, '')`),
      sql`SELECT ${parts} FROM (${listedTexts(fixes)})`,
    );
    const [{ index, text, missing: isMissing }] = columns;
    const changes = sql`${fixed!} <> coalesce(${text}, '')`;
    return {
      ...firstOf([
        { when: changes, tag: 'FIXED', category: 'CLEANSED', reason: 'It was replaced from the list of fixes.' },
        { ...missing, when: isMissing },
      ]),
      outputs: [{ name: 'out_value', replaces: index, text: sql`CASE WHEN ${changes} THEN ${fixed!} END` }],
    };
  },
});
