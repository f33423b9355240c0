import { ArrowRight } from 'lucide-react';
import { CellText } from '../components/CellText';
import classes from './checks.module.css';
import { rowsWith, type Found } from './results';
import { useCleansed } from './useCleansed';

export function CleansedExamples({ found }: { found: Found }) {
  const cleansed = useCleansed(
    found,
    rowsWith(found, (status) => status === 'cleansed'),
    30,
  );
  const examples = [...new Map(cleansed.map((cell) => [cell.before, cell])).values()].slice(0, 3);
  if (examples.length === 0) return null;
  return (
    <ul className={classes.examples} aria-label="Examples of cleansed values">
      {examples.map(({ before, after }, index) => (
        <li key={index}>
          <CellText text={before} />
          <ArrowRight size={13} color="var(--muted)" aria-label="becomes" />
          <CellText text={after} />
        </li>
      ))}
    </ul>
  );
}
