import type { RowResult } from '@shared/rules/rule';
import { EqualNot } from 'lucide-react';
import { Dash } from '../../components/Labels';
import { LinkButton } from '../../components/LinkButton';
import { dash } from '../../wording/numbers';
import { resultLabels } from '../wording';
import { Outcome } from './Outcome';
import classes from './sample.module.css';
import { expecting, mismatchOf, type Expected, type RuleParts } from './sheet';

/** What the test found in a row. `expected` is undefined where rows cannot say what is expected of them. */
export interface Finding {
  found?: RowResult;
  expected?: Expected;
  shape: RuleParts;
}

interface Props extends Finding {
  row: number;
  misfit?: string;
  onExpect: (expected: Expected) => void;
}

export function ResultCells({ row, found, expected, shape, misfit, onExpect }: Props) {
  const mismatch = found && mismatchOf(expected, found);
  return (
    <>
      <td className={classes.found} data-outcome={found?.outcome} aria-label={`Outcome of row ${row + 1}`}>
        {found ? <Outcome found={found} shape={shape} misfit={misfit} /> : <Dash />}
        {mismatch && (
          <p className={classes.mismatch}>
            <EqualNot size={13} />
            {mismatch}. <LinkButton onClick={() => onExpect(expecting(found))}>Accept</LinkButton>
          </p>
        )}
      </td>
      {expected !== undefined && (
        <td className={classes.expected} data-mismatch={mismatch && ''}>
          <select
            aria-label={`Expected of row ${row + 1}`}
            value={expected?.result ?? ''}
            onChange={({ currentTarget: { value } }) =>
              onExpect(value === 'VALID' || value === 'INVALID' ? { result: value } : null)
            }
          >
            <option value="">{dash}</option>
            <option value="VALID">{resultLabels.VALID}</option>
            <option value="INVALID">{resultLabels.INVALID}</option>
          </select>
        </td>
      )}
    </>
  );
}
