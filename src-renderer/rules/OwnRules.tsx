import { TextInput } from '@mantine/core';
import type { Rule } from '@shared/rules/rule';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { DialogButton } from '../components/DialogButton';
import { FormDialog } from '../components/FormDialog';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { Table } from '../components/Table';
import { go } from '../state/navigation';
import { refetch } from '../state/query-client';
import { call } from '../transport';
import { formatMoment } from '../wording/times';
import { useTakenNames } from './catalog';
import { newRule } from './editor/edits';
import classes from './rules.module.css';
import { RuleState } from './RuleState';
import { isTaken, kindLabels } from './wording';

export function OwnRules({ rules }: { rules: Rule[] }) {
  const add = (
    <DialogButton variant="filled" leftSection={<Plus />} dialog={(close) => <NewRuleDialog onClose={close} />}>
      New rule
    </DialogButton>
  );
  return (
    <Panel title="Your rules" action={add}>
      {rules.length === 0 ? (
        <p className="muted">
          Write a rule once, in a form or as an expression, try it on sample rows, and use it in checks on any dataset.
        </p>
      ) : (
        <Table
          className={classes.list}
          headings={[
            'Rule',
            { label: 'Kind', width: 120 },
            { label: 'State', width: 180 },
            { label: 'Changed', width: 140 },
          ]}
        >
          {rules.map((rule) => {
            const { description, kind } = (rule.published ?? rule.draft)!;
            return (
              <tr key={rule.id}>
                <td className="truncate">
                  <LinkButton onClick={() => go({ screen: 'rules', id: rule.id })}>{rule.name}</LinkButton>
                  <span className="remark">{description}</span>
                </td>
                <td className="muted">{kindLabels[kind]}</td>
                <td>
                  <RuleState rule={rule} />
                </td>
                <td className="muted">{formatMoment(rule.updatedAt)}</td>
              </tr>
            );
          })}
        </Table>
      )}
    </Panel>
  );
}

function NewRuleDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const taken = isTaken(name, useTakenNames());
  async function create() {
    const { id } = await call('rules.save', { definition: newRule(name) });
    await refetch('rules.list');
    go({ screen: 'rules', id });
  }
  return (
    <FormDialog title="New rule" action="Create" disabled={!name.trim() || taken} onSubmit={create} onClose={onClose}>
      <TextInput
        label="Name"
        placeholder="Shipped after it was ordered"
        data-autofocus
        maxLength={200}
        value={name}
        error={taken && 'Another rule has this name.'}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
