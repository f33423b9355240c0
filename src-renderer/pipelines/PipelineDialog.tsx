import { TextInput } from '@mantine/core';
import type { Pipeline } from '@shared/pipelines/pipeline';
import { identifiersOf, leavesOf } from '@shared/pipelines/record-schema';
import { useState } from 'react';
import { FormDialog } from '../components/FormDialog';
import { Select } from '../components/Select';
import { Section } from '../rules/editor/parts';
import { call } from '../transport';
import { blank, differ, draftOf, finished, type Draft } from './draft';
import classes from './pipelines.module.css';
import { withSchema } from './renaming';
import { newField, SchemaFields } from './SchemaFields';
import { StepFields } from './StepFields';

export function PipelineDialog({ pipeline, onClose }: { pipeline?: Pipeline; onClose: () => void }) {
  const [opened] = useState(() => draftOf(pipeline ?? blank));
  const [draft, setDraft] = useState(opened);
  const change = (part: Partial<Draft>) => setDraft((last) => ({ ...last, ...part, beforeRenaming: undefined }));
  const { schema, steps, requestIdField } = draft;
  const text = (key: 'name' | 'source' | 'sink') => ({
    maxLength: 63,
    value: draft[key] ?? '',
    onChange: (event: { currentTarget: { value: string } }) => change({ [key]: event.currentTarget.value }),
  });
  const identifiers = [...new Set([...identifiersOf(schema), requestIdField ?? ''])].filter(Boolean);
  const addStep = () =>
    change({
      steps: [...steps, { key: Math.max(0, ...steps.map(({ key }) => key)) + 1, rule: '', fields: [], params: {} }],
    });

  return (
    <FormDialog
      size={880}
      title={pipeline ? `Edit ${pipeline.name}` : 'New pipeline'}
      action={pipeline ? 'Save' : 'Create'}
      edited={differ(draft, opened)}
      aside={
        pipeline?.running && <span className="muted">It keeps running, and the next request meets the change.</span>
      }
      onSubmit={async () => call('pipelines.save', { pipelineId: pipeline?.id, definition: finished(draft) })}
      onClose={onClose}
    >
      <div className={classes.form}>
        <div className={classes.heading}>
          <TextInput label="Name" placeholder="clean-orders" required data-autofocus {...text('name')} />
          <Select
            label="Request identifier"
            data={[{ value: '', label: 'Answers no requests' }, ...identifiers]}
            value={requestIdField ?? ''}
            onChange={(value) => change({ requestIdField: value || null })}
          />
          <TextInput label="Source channel" placeholder="Optional" {...text('source')} />
          <TextInput label="Sink channel" placeholder="Optional" {...text('sink')} />
        </div>
        <Section
          title="Fields"
          hint="A record with any other field, or a value of another type, is refused."
          noun="a field"
          onAdd={() => change({ schema: [...schema, newField] })}
        >
          <SchemaFields fields={schema} onChange={(fields) => setDraft((last) => withSchema(last, fields))} />
        </Section>
        <Section title="Steps" hint="Each sees the values that those before it cleansed." noun="a step" onAdd={addStep}>
          <StepFields steps={steps} paths={[...leavesOf(schema).keys()]} onChange={(to) => change({ steps: to })} />
        </Section>
      </div>
    </FormDialog>
  );
}
