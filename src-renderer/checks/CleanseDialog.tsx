import { Checkbox } from '@mantine/core';
import { cleanseStepOf, sentenceOf } from '@shared/steps/step';
import { counted } from '@shared/wording';
import { useState } from 'react';
import { Abridged } from '../components/Abridged';
import { FormDialog } from '../components/FormDialog';
import { RowsLink } from '../components/RowsLink';
import { useDataset } from '../datasets/context';
import { addSteps } from '../steps/actions';
import { call } from '../transport';
import classes from './checks.module.css';
import { CleansedExamples } from './CleansedExamples';
import { rowsWith, type Found } from './results';

const canRun = ({ result }: Found) => result.outputs.length > 0 && !result.countErrors;
/** Those that cannot run come first, so that they are not missed, and then those that change most. */
const rankOf = (found: Found) => (canRun(found) ? (found.result.countCleansed ?? 0) : Number.MAX_SAFE_INTEGER);
const describeUnchanged = ({ result }: Found) =>
  result.outputs.some(({ replaces }) => replaces === null) ? 'Adds a column' : 'Nothing to cleanse now';

export function CleanseDialog({ cleansers, onClose }: { cleansers: Found[]; onClose: () => void }) {
  const { id: datasetId, steps } = useDataset();
  const isDone = ({ result }: Found) =>
    !result.countCleansed && steps.some((step) => step.enabled && step.sentence === sentenceOf(cleanseStepOf(result)));
  const [leftOut, setLeftOut] = useState(() => new Set(cleansers.filter(isDone).map(({ index }) => index)));
  const chosen = cleansers.filter((found) => canRun(found) && !leftOut.has(found.index));
  const columns = chosen.flatMap(({ result }) => result.outputs.flatMap(({ replaces }) => replaces ?? []));
  const checkIds = chosen.map(({ result }) => result.checkId!);
  return (
    <FormDialog
      size={600}
      title="Apply cleansed values"
      action={`Add ${counted(chosen.length, 'step')}`}
      disabled={chosen.length === 0}
      onSubmit={() => addSteps(datasetId, call('cleansing.apply', { datasetId, checkIds }))}
      onClose={onClose}
    >
      <p className="muted">
        Each ticked cleanser becomes a step, which runs on later deliveries too. Values that cannot be mended stay as
        they are.
      </p>
      <Abridged items={cleansers.toSorted((a, b) => rankOf(b) - rankOf(a))} first={8}>
        {(shown) => (
          <ul className={classes.changes}>
            {shown.map((found) => (
              <li key={found.index}>
                <div className="line">
                  <Checkbox
                    flex={1}
                    label={found.result.title}
                    error={!canRun(found) && `Left out. ${found.result.message}`}
                    disabled={!canRun(found)}
                    checked={chosen.includes(found)}
                    onChange={() => setLeftOut(leftOut.symmetricDifference(new Set([found.index])))}
                  />
                  {found.result.countCleansed ? (
                    <RowsLink
                      className="link"
                      analysis={found.analysis}
                      filter={rowsWith(found, (status) => status === 'cleansed')}
                    >
                      {counted(found.result.countCleansed, 'row')}
                    </RowsLink>
                  ) : (
                    canRun(found) && (
                      <span className="muted">{isDone(found) ? 'Already a step' : describeUnchanged(found)}</span>
                    )
                  )}
                </div>
                {canRun(found) && <CleansedExamples found={found} />}
              </li>
            ))}
          </ul>
        )}
      </Abridged>
      {new Set(columns).size < columns.length && (
        <p className="muted">
          Where several checks cleanse a column, each works on what the one before it left, so its count may differ.
        </p>
      )}
    </FormDialog>
  );
}
