import type { RowFilter } from '@shared/rows/rows';
import { formatCount, formatShare, shorten } from '@shared/wording';
import { Abridged } from '../components/Abridged';
import { CellText } from '../components/CellText';
import { RowsLink } from '../components/RowsLink';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import classes from './columns.module.css';

interface Props {
  title: string;
  term: 'topValues' | 'mismatched' | 'patterns';
  items: { text: string; example?: string; count: number; filter: RowFilter }[];
}

export function Frequencies({ title, term, items }: Props) {
  const { countRows } = useDataset().profile;
  if (items.length === 0) return null;
  return (
    <section aria-label={title} data-term={term}>
      <h3>
        <Term of={term}>{title}</Term>
      </h3>
      <Abridged items={items} first={10}>
        {(shown) =>
          shown.map(({ text, example, count, filter }, index) => (
            <RowsLink key={index} filter={filter} className={classes.frequency}>
              <span className={classes.fill} style={{ width: `${(100 * count) / countRows}%` }} />
              <CellText text={text} />
              <span className={`truncate ${classes.example}`}>{example && shorten(example, 80)}</span>
              <span className="figure">{formatCount(count)}</span>
              <span className={`figure ${classes.frequencyShare}`}>{formatShare(count / countRows)}</span>
            </RowsLink>
          ))
        }
      </Abridged>
    </section>
  );
}
