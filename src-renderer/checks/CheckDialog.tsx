import { Checkbox, NumberInput, TextInput } from '@mantine/core';
import type { Check, CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { ListChecks } from 'lucide-react';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { EmptyNotice } from '../components/Notice';
import { Select } from '../components/Select';
import { useOfferedRules } from '../rules/catalog';
import { override } from '../state/overrides';
import { useDatasets } from '../state/workspace';
import { call } from '../transport';
import { blankSpec, columnsFor, finished } from './check-draft';
import { ColumnFields, JoinFields } from './ColumnFields';
import classes from './dialog.module.css';
import { ExpressionField } from './ExpressionField';
import { ParameterField } from './ParameterField';
import { RulePicker } from './RulePicker';
import { namesOf, useVariables } from './useVariables';

const severities = { error: 'Error (weighs 2)', warning: 'Warning (weighs 1)' };

interface Props {
  /** Null for a file-level rule that applies to every import. */
  datasetId: string | null;
  /** The one to edit. */
  check?: Check;
  /** What a new one starts from. */
  initial?: Partial<CheckSpec>;
  onClose: () => void;
}

export function CheckDialog({ datasetId, check, initial, onClose }: Props) {
  const everyImport = datasetId === null;
  const rules = useOfferedRules(check?.spec.rule).filter((rule) => !everyImport || rule.fileLevel);
  const variables = useVariables(datasetId);
  const names = namesOf(variables);
  const datasetNames = namesOf(useDatasets());
  const [spec, setSpec] = useState({ ...blankSpec, ...initial, ...check?.spec });
  const [draft, setDraft] = useState(false);
  const change = (part: Partial<CheckSpec>) => setSpec((last) => ({ ...last, ...part }));

  const rule = rules.find(({ name }) => name === spec.rule);
  const fileLevel = everyImport || rule?.fromProfile || spec.fileLevel === true;
  const columns = rule && spec.columns.length === 0 ? columnsFor(rule, [], names) : spec.columns;
  const otherDataset = rule?.parameters.find(({ kind }) => kind === 'dataset');
  const otherVariables = useVariables(otherDataset && spec.params[otherDataset.name]);

  async function save() {
    if (!rule) return;
    if (!fileLevel && Number.isNaN(spec.coverage))
      throw new AssayError('invalid_input', 'Give the share of rows that must pass, from 0 to 100%.');
    const done = finished({ ...spec, columns }, rule, fileLevel);
    if (check) await call('checks.update', { checkId: check.id, spec: done });
    else await call('checks.add', { datasetId, specs: [done], status: draft ? 'draft' : 'active' });
  }

  return (
    <FormDialog
      size={880}
      title={`${check ? 'Edit' : 'Add'} a ${everyImport ? 'rule for every import' : 'check'}`}
      action={check ? 'Save' : 'Add'}
      disabled={!rule}
      aside={
        !check && (
          <Checkbox
            label="Keep as a draft, which does not run"
            checked={draft}
            onChange={(event) => setDraft(event.currentTarget.checked)}
          />
        )
      }
      onSubmit={save}
      onClose={onClose}
    >
      <div className={classes.dialog}>
        <RulePicker
          rules={rules}
          chosen={spec.rule}
          onChoose={(next) => {
            if (next.name === spec.rule) return;
            const bound = columnsFor(next, columns, names);
            change({ rule: next.name, columns: bound, params: {}, join: undefined, fileLevel: undefined });
          }}
        />
        {rule ? (
          <div key={rule.name} className={classes.fields}>
            <header>
              <h3>
                {rule.title} {rule.title !== rule.name && <span className="code muted">{rule.name}</span>}
              </h3>
              <p className="muted">{rule.description}</p>
              {!rule.enabled && <p className={classes.off}>This rule is switched off, so its checks are skipped.</p>}
            </header>
            <ColumnFields {...{ rule, names, columns }} typed={fileLevel} onChange={(to) => change({ columns: to })} />
            {rule.parameters.map((parameter) => (
              <ParameterField
                key={parameter.name}
                {...{ parameter, datasetId, variables, columns, datasetNames, otherVariables }}
                value={spec.params[parameter.name]}
                onChange={(value) => change({ params: override(spec.params, { [parameter.name]: value }) })}
              />
            ))}
            {rule.kind === 'CROSS_TABLE' && (
              <JoinFields {...{ rule, names, datasetNames }} join={spec.join} onChange={(join) => change({ join })} />
            )}
            <h4>How it counts</h4>
            <Select
              label="Severity"
              options={severities}
              value={spec.severity}
              onChange={(severity) => change({ severity })}
            />
            {!fileLevel && datasetId && (
              <>
                <NumberInput
                  label="Rows that must pass"
                  suffix="%"
                  min={0}
                  max={100}
                  allowNegative={false}
                  allowedDecimalSeparators={['.', ',']}
                  defaultValue={Number((spec.coverage * 100).toPrecision(12))}
                  onChange={(percent) => change({ coverage: Number((parseFloat(`${percent}`) / 100).toPrecision(12)) })}
                />
                <ExpressionField
                  label="Only rows where"
                  placeholder="Every row, unless you give a condition"
                  {...{ datasetId, variables }}
                  value={spec.filter ?? ''}
                  onChange={(filter) => change({ filter })}
                />
              </>
            )}
            <TextInput
              className={classes.wide}
              label="Name"
              placeholder="Named after its rule and columns, unless you give one"
              maxLength={80}
              value={spec.name ?? ''}
              onChange={(event) => change({ name: event.currentTarget.value })}
            />
          </div>
        ) : (
          <EmptyNotice
            icon={ListChecks}
            title="Choose a rule"
            message={
              everyImport
                ? 'It is judged on every file that you import, and skipped where it does not apply.'
                : 'A check is a rule bound to columns of this dataset. Write your own under Rules.'
            }
          />
        )}
      </div>
    </FormDialog>
  );
}
