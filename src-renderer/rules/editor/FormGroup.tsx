import type { ConditionForm } from '@shared/rules/condition-form';
import type { RuleDefinition } from '@shared/rules/rule';
import { Select } from '../../components/Select';
import { ComparisonLine } from './ComparisonLine';
import classes from './editor.module.css';
import { declaredIn, newForm } from './edits';
import { AddButton, RemoveButton } from './parts';

interface Props {
  form: ConditionForm;
  rule: RuleDefinition;
  depth: number;
  onChange: (form: ConditionForm) => void;
  onRemove?: () => void;
}

const deepest = 3;

export function FormGroup({ form, rule, depth, onChange, onRemove }: Props) {
  const { match, items } = form;
  const fresh = newForm(declaredIn(rule), match === 'all' ? 'any' : 'all');
  const joiner = match === 'all' ? 'And' : 'Or';
  const setItems = (changed: typeof items) => onChange({ match, items: changed });
  return (
    <div className={classes.group} data-nested={depth > 0 || undefined} role="group" aria-label="Comparisons">
      <div className={classes.match}>
        {depth === 0 && 'When'}
        <Select
          w={68}
          aria-label="How many must hold"
          data={['all', 'any']}
          value={match}
          onChange={(match) => onChange({ items, match })}
        />
        <span>of these {match === 'all' ? 'hold' : 'holds'}</span>
        {depth > 0 && onRemove && <RemoveButton of="the group" onClick={onRemove} />}
      </div>
      {items.map((item, index) => {
        const common = {
          rule,
          onChange: (changed: typeof item) => setItems(items.with(index, changed)),
          onRemove: items.length > 1 ? () => setItems(items.toSpliced(index, 1)) : onRemove,
        };
        return 'match' in item ? (
          <FormGroup key={index} {...common} form={item} depth={depth + 1} />
        ) : (
          <ComparisonLine key={index} {...common} comparison={item} />
        );
      })}
      <div>
        <AddButton label={`${joiner}: add a comparison`} onClick={() => setItems([...items, ...fresh.items])}>
          {joiner}
        </AddButton>
        {depth < deepest && (
          <AddButton label="Add a group" onClick={() => setItems([...items, fresh])}>
            Group
          </AddButton>
        )}
      </div>
    </div>
  );
}
