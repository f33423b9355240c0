import type { RowResult } from '@shared/rules/rule';
import { CircleCheck, CircleDashed, CircleX, Sparkles, TriangleAlert, Zap } from 'lucide-react';
import { CellText } from '../../components/CellText';
import classes from './sample.module.css';
import { textIn, type RuleParts } from './sheet';

const looks = {
  VALID: { label: 'Valid', icon: CircleCheck, color: 'var(--good)' },
  CLEANSED: { label: 'Cleansed', icon: Sparkles, color: 'var(--accent)' },
  INVALID: { label: 'Invalid', icon: CircleX, color: 'var(--mismatched)' },
  MISSING: { label: 'Missing', icon: CircleDashed, color: 'var(--muted)' },
  MISTYPED: { label: 'Wrong type', icon: TriangleAlert, color: 'var(--missing)' },
  ERROR: { label: 'Error in this row', icon: Zap, color: 'var(--text)' },
};

export function Outcome({ found, misfit, shape }: { found: RowResult; misfit?: string; shape: RuleParts }) {
  const { outcome, category, condition, message, outputs } = found;
  const broken = outcome === 'MISTYPED' || outcome === 'ERROR';
  const { label, icon: Icon, color } = looks[broken ? outcome : (category ?? 'ERROR')];
  const decidedBy = condition === null ? 'Otherwise' : shape.conditions[condition];
  return (
    <>
      <p className={classes.outcome}>
        <strong style={{ color }}>
          <Icon />
          {label}
        </strong>{' '}
        <span className="muted">{broken || shape.conditions.length === 0 ? (misfit ?? message) : decidedBy}</span>
      </p>
      {!broken &&
        shape.outputs.map((name) => (
          <p key={name} className={classes.output}>
            <span className="code muted">{name}</span>{' '}
            {textIn(outputs, name) ? <CellText text={textIn(outputs, name)} /> : <span className="faint">missing</span>}
          </p>
        ))}
    </>
  );
}
