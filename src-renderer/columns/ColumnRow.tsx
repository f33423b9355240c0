import { semanticTypes, type Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { CircleQuestionMark, UserRound } from 'lucide-react';
import { memo } from 'react';
import { Distribution } from '../components/Distribution';
import { ListHeadings, ListRow } from '../components/ListRow';
import { QualityBar } from '../components/QualityBar';
import { CountLink } from '../components/RowsLink';
import { Score } from '../components/Score';
import { Term } from '../components/Term';
import { TypeIcon } from '../components/TypeIcon';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import { typeTraits } from './column-types';
import { ColumnDetail } from './ColumnDetail';
import classes from './columns.module.css';

export function ColumnHeadings() {
  return (
    <ListHeadings>
      <span>Column</span>
      <span className={classes.optional}>Type</span>
      <span>Distribution</span>
      <span className={classes.optional}>
        <Term of="valid">Valid</Term>
      </span>
      <span className="figure">
        <Term of="mismatched">Mismatched</Term>
      </span>
      <span className="figure">
        <Term of="missing">Missing</Term>
      </span>
      <span className="figure">
        <Term of="distinct">Distinct</Term>
      </span>
      <span className="figure">
        <Term of="columnScore">Score</Term>
      </span>
    </ListHeadings>
  );
}

interface Props {
  variable: Variable;
  column: number;
  open: boolean;
  onToggle: (column: number) => void;
}

export const ColumnRow = memo(function ColumnRow({ variable, column, open, onToggle }: Props) {
  const { id, version, verdict } = useDataset();
  const declared = version.declaredTypes?.find((other) => other.column === variable.name)?.declared;
  const pick = (filter: RowFilter) => showRows(id, filter);
  const { name, type, semanticType, personalData, question } = variable;
  return (
    <ListRow
      open={open}
      onClick={() => onToggle(column)}
      name={
        <>
          <TypeIcon type={type} />
          <span className="truncate" title={name}>
            {name}
          </span>
        </>
      }
      detail={open && <ColumnDetail variable={variable} column={column} />}
    >
      <span className={`${classes.type} ${classes.optional}`}>
        {declared ? (
          <span className="code truncate" title={`Declared as ${declared}`}>
            {declared}
          </span>
        ) : (
          <span className="truncate">{semanticType ? semanticTypes[semanticType].label : typeTraits[type].label}</span>
        )}
        {personalData && (
          <UserRound size={13} color="var(--accent)" role="img" aria-label="Personal data">
            <title>Personal data</title>
          </UserRound>
        )}
        {question && (
          <CircleQuestionMark size={13} color="var(--accent)" role="img" aria-label="Has an open question">
            <title>{question.message}</title>
          </CircleQuestionMark>
        )}
      </span>
      <Distribution variable={variable} column={column} onPick={pick} />
      <div className={classes.optional}>
        <QualityBar variable={variable} column={column} onPick={pick} />
      </div>
      <span className="figure">
        <CountLink count={variable.countMismatched} filter={{ kind: 'mismatched', column }} tone="mismatched" />
      </span>
      <span className="figure">
        <CountLink count={variable.countMissing} filter={{ kind: 'missing', column }} tone="missing" />
      </span>
      <span className="figure">
        <CountLink count={variable.countDistinct} filter={{ kind: 'distinct', column }} />
      </span>
      <span className="figure">
        <Score score={variable.score} verdict={verdict} />
      </span>
    </ListRow>
  );
});
