import type { Rule } from '@shared/rules/rule';
import { Badge } from '../components/Labels';

export function RuleState({ rule: { draft, published } }: { rule: Rule }) {
  return (
    <Badge tone={draft ? 'fair' : 'good'}>
      {!published ? 'Draft' : draft ? 'Published, with a draft' : 'Published'}
    </Badge>
  );
}
