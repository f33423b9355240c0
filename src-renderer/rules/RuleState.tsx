import type { Rule } from '@shared/rules/rule';
import classes from './rules.module.css';

export function RuleState({ rule: { draft, published } }: { rule: Rule }) {
  return (
    <span className={classes.state} data-published={draft ? undefined : ''}>
      {!published ? 'Draft' : draft ? 'Published, with a draft' : 'Published'}
    </span>
  );
}
