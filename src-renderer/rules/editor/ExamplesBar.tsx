import { Button } from '@mantine/core';
import { AssayError } from '@shared/errors';
import { counted } from '@shared/wording';
import { notifyFailure } from '../../components/notify';
import { expecting, mismatchOf, type Sheet } from '../sample/sheet';
import { tryRule, type Trial } from '../sample/useTrial';
import classes from './editor.module.css';
import { changing, type Edit, type Work } from './edits';

const content = ({ records, joinedRecords, parameterValues, expected, like }: Sheet) =>
  JSON.stringify([records, joinedRecords, parameterValues, expected, like]);

/** Examples belong to no dataset, so rows that only their dataset can read rightly are refused. */
async function examplesFrom({ rule, sheet }: Work) {
  const { like, ...rows } = sheet;
  const { results } = await tryRule(rule, rows);
  const asDrawn = like ? (await tryRule(rule, sheet)).results : results;
  const other = asDrawn.findIndex((found, row) => JSON.stringify(found) !== JSON.stringify(results[row]));
  if (other >= 0) {
    const advice = 'Write its numbers as 1234.5 and its dates as 2024-12-31, and leave missing cells empty.';
    throw new AssayError('conflict', `Row ${other + 1} has another outcome away from its dataset. ${advice}`);
  }
  const expected = rows.records.map((_, row) => {
    const [given = null, found] = [rows.expected[row], results[row]];
    return found && !mismatchOf(given, found) ? expecting(found) : given;
  });
  return { ...rows, expected };
}

export function ExamplesBar({ rule, sheet, trial, edit }: Work & { trial: Trial; edit: (change: Edit) => void }) {
  const { examples } = rule;
  const saved = examples && content(examples) === content(sheet);
  const results = trial.test?.results ?? [];
  const mismatches = results.filter((found, row) => mismatchOf(sheet.expected[row], found)).length;

  const save = () =>
    void examplesFrom({ rule, sheet }).then(
      (rows) =>
        edit((work) => ({ rule: { ...work.rule, examples: rows }, sheet: work.sheet === sheet ? rows : work.sheet })),
      (error) => notifyFailure(error, 'The rows were not saved as examples'),
    );

  return (
    <footer className={classes.examples}>
      <p className="small" role="status" aria-label="Examples">
        {mismatches > 0 && <strong>{counted(mismatches, 'row is', 'rows are')} not as expected. </strong>}
        {!examples
          ? 'Examples are kept with the rule, and must pass before it is published.'
          : saved
            ? `${counted(examples.records.length, 'example')} saved.`
            : `These rows differ from the ${counted(examples.records.length, 'saved example')}.`}
      </p>
      {examples && !saved && (
        <Button onClick={() => edit((work) => ({ ...work, sheet: examples }))}>Show examples</Button>
      )}
      {saved ? (
        <Button onClick={() => edit(changing({ examples: undefined }))}>Remove examples</Button>
      ) : (
        <Button disabled={results.length === 0} onClick={save}>
          {examples ? 'Replace examples' : 'Save as examples'}
        </Button>
      )}
    </footer>
  );
}
