import { AssayError } from '@shared/errors';
import { matches, sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { causeOf } from '../formula';
import { invalid, judge } from '../logic';
import { parameter } from '../parameters';

export const matchesPattern = builtIn({
  name: 'matchesPattern',
  title: 'Matches a pattern',
  description: 'The whole text fits a regular expression, in the syntax of RE2.',
  group: 'values',
  inputs: { value: 'STRING' },
  parameters: { pattern: parameter.pattern('Regular expression') },
  sentence: (subject, { pattern }) => `${subject} matches ${pattern}`,
  async compile([column], { pattern }, { context: { session } }) {
    await session.run(sql`SELECT ${matches(sql`''`, pattern)}`).catch((error: unknown) => {
      session.signal?.throwIfAborted();
      throw new AssayError('invalid_input', `The pattern cannot be used: ${causeOf(error)}`);
    });
    const text = column.as('STRING');
    return judge(
      [text],
      invalid(sql`NOT ${matches(text.value, pattern)}`, 'PATTERN_MISMATCH', `${text.name} does not match the pattern.`),
    );
  },
});
