import { Input, SegmentedControl, TextInput } from '@mantine/core';
import type { RuleDefinition } from '@shared/rules/rule';
import { memo, useState } from 'react';
import { FormDialog } from '../../components/FormDialog';
import { useTakenNames } from '../catalog';
import { kindLabels, optionsOf } from '../wording';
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
  const [leaving, setLeaving] = useState<Kind | null>(null);
  return (
    <>
      <section className={classes.about} aria-label="About the rule">
        <NameField label="Name" name={rule.name} taken={taken} onRename={(name) => edit(changing({ name }))} />
        <Input.Wrapper label="Kind" labelElement="div" size="xs">
          <SegmentedControl
            display="flex"
            aria-label="Kind"
            data={optionsOf(kindLabels)}
            value={rule.kind}
            onChange={(kind) =>
              rule.kind === 'CROSS_TABLE' ? setLeaving(kind as Kind) : edit(changingKind(kind as Kind))
            }
          />
        </Input.Wrapper>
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
      {leaving && (
        <FormDialog
          title="Remove the joined inputs?"
          action="Change the kind"
          destructive
          onSubmit={() => Promise.resolve(edit(changingKind(leaving)))}
          onClose={() => setLeaving(null)}
        >
          <p>
            Only a cross-table rule has them. This removes {namesOf(rule.joinedInputs).join(', ')} and the joined rows.
          </p>
        </FormDialog>
      )}
    </>
  );
});
