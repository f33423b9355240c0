import { TextInput } from '@mantine/core';
import type { RuleDefinition } from '@shared/rules/rule';
import { memo } from 'react';
import { askToConfirm } from '../../components/Confirmation';
import { Segments } from '../../components/Segments';
import { useTakenNames } from '../catalog';
import { kindLabels } from '../wording';
import { Conditions } from './Conditions';
import { Declarations } from './Declarations';
import classes from './editor.module.css';
import { changing, changingKind, namesOf } from './edits';
import { NameField } from './NameField';
import { Outputs } from './Outputs';
import type { PartProps } from './parts';

type Kind = RuleDefinition['kind'];

export const Logic = memo(function Logic({ ruleId, ...part }: PartProps & { ruleId: string }) {
  const { rule, edit } = part;
  const taken = useTakenNames(ruleId);
  function changeKind(kind: Kind) {
    if (rule.kind !== 'CROSS_TABLE') return edit(changingKind(kind));
    askToConfirm({
      title: 'Remove the joined inputs?',
      action: 'Change the kind',
      message: `Only a cross-table rule has them. This removes ${namesOf(rule.joinedInputs).join(', ')} and the joined rows.`,
      onConfirm: () => edit(changingKind(kind)),
    });
  }
  return (
    <>
      <section className={classes.about} aria-label="About the rule">
        <NameField label="Name" name={rule.name} taken={taken} onRename={(name) => edit(changing({ name }))} />
        <Segments isField label="Kind" options={kindLabels} value={rule.kind} onChange={changeKind} />
        <TextInput
          className={classes.wide}
          aria-label="Description"
          placeholder="Describe what the rule is for"
          maxLength={2000}
          spellCheck
          value={rule.description}
          onChange={(event) => edit(changing({ description: event.currentTarget.value }))}
        />
      </section>
      <Declarations list="inputs" {...part} />
      {rule.kind === 'CROSS_TABLE' && <Declarations list="joinedInputs" {...part} />}
      <Declarations list="parameters" {...part} />
      <Conditions {...part} />
      <Outputs {...part} />
    </>
  );
});
