import type { DatasetStep } from '@shared/steps/step';
import { useState } from 'react';
import { Dialog } from '../components/Dialog';
import { AnswerNotice } from '../components/Notice';
import { Pager } from '../components/Pager';
import { Table } from '../components/Table';
import { useDataset } from '../datasets/context';
import { MarkedText } from '../problems/MarkedText';
import { useAnswer } from '../state/answers';
import classes from './steps.module.css';
import { describeState, describeUnmatched } from './wording';

const limit = 100;

/** What a step holds, such as a fix's pairs. */
export function StepDialog({ step, onClose }: { step: DatasetStep; onClose: () => void }) {
  const { id: datasetId, misfit } = useDataset();
  const [offset, setOffset] = useState(0);
  const answer = useAnswer('steps.content', { datasetId, stepId: step.id, offset, limit });
  const content = answer.value;
  const countUnmatched = step.effect?.countUnmatched ?? 0;
  return (
    <Dialog size={680} title={step.sentence} onClose={onClose}>
      <div className="stack">
        <p className="muted">
          {describeState(step, misfit)}
          {countUnmatched > 0 && `. ${describeUnmatched(countUnmatched)}`}
        </p>
        {!content ? (
          <AnswerNotice of="step" answer={answer} />
        ) : (
          <>
            <div key={offset} className={classes.rows} tabIndex={0}>
              <Table label="What the step holds" headings={content.headings}>
                {content.rows.map((cells, row) => (
                  <tr key={row}>
                    {cells.map((text, column) => (
                      <td key={column}>
                        <MarkedText text={text} other={text} tone="other" />
                      </td>
                    ))}
                  </tr>
                ))}
              </Table>
            </div>
            <Pager offset={offset} limit={limit} total={content.total} onChange={setOffset} />
          </>
        )}
      </div>
    </Dialog>
  );
}
