import type { RuleSummary } from '@shared/rules/rule';
import { columnsFor } from '../checks/check-draft';
import { NameSelect } from '../checks/NameSelect';
import { ParameterField } from '../checks/ParameterField';
import { useRuleCatalog } from '../rules/catalog';
import { OrderButtons } from '../rules/editor/parts';
import { override } from '../state/overrides';
import { type DraftStep } from './draft';
import classes from './pipelines.module.css';

/** Leaves out the rules that plainly need a dataset. The server checks the rest on saving. */
const suitsRecords = ({ name, enabled, kind, group }: RuleSummary) =>
  enabled && kind === 'ROW' && ['custom', 'cleanser', 'values', 'comparison'].includes(group) && name !== 'unique';

interface Props {
  steps: DraftStep[];
  /** The paths of the schema's scalar fields. */
  paths: string[];
  onChange: (steps: DraftStep[]) => void;
}

export function StepFields({ steps, paths, onChange }: Props) {
  const catalog = useRuleCatalog() ?? [];
  const names = catalog.filter(suitsRecords).map(({ name }) => name);
  const named = (wanted: string) => catalog.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());

  return steps.map((step, index) => {
    const rule = named(step.rule);
    const change = (part: Partial<DraftStep>) => onChange(steps.with(index, { ...step, ...part }));
    const choose = (name: string) => {
      const next = named(name);
      change({
        rule: name,
        params: {},
        fields: next ? columnsFor({ ...next, moreColumns: false }, step.fields, paths) : [],
      });
    };
    return (
      <div key={step.key} className={classes.step} role="group" aria-label={`Step ${index + 1}`}>
        <strong>{index + 1}</strong>
        <div className={classes.settings}>
          <NameSelect label="Rule" names={names} value={rule?.name ?? step.rule} onChange={choose} />
          {rule?.inputs.map(({ name }, place) => (
            <NameSelect
              key={name}
              label={rule.inputs.length === 1 ? 'Field' : name}
              names={paths.filter(Boolean)}
              value={step.fields[place]}
              onChange={(path) =>
                change({ fields: rule.inputs.map((_, at) => (at === place ? path : (step.fields[at] ?? ''))) })
              }
            />
          ))}
          {rule?.parameters.map((parameter) => (
            <ParameterField
              key={`${rule.name} ${parameter.name}`}
              parameter={parameter}
              value={step.params[parameter.name]}
              onChange={(value) => change({ params: override(step.params, { [parameter.name]: value }) })}
            />
          ))}
          {rule?.description && <p className="muted">{rule.description}</p>}
        </div>
        <OrderButtons
          of={`step ${index + 1}`}
          index={index}
          count={steps.length}
          onChange={(order) => onChange(order(steps))}
        />
      </div>
    );
  });
}
