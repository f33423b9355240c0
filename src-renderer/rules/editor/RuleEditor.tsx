import { TextInput } from '@mantine/core';
import type { Rule, RuleProblem } from '@shared/rules/rule';
import { useCallback, useEffect, useLayoutEffect, useMemo } from 'react';
import { SamplePane } from '../sample/SamplePane';
import { textIn, type Shape, type Sheet } from '../sample/sheet';
import { useTrial } from '../sample/useTrial';
import { editDraft, openDraft, saveQuietly, useDrafts, type Draft } from './drafts';
import classes from './editor.module.css';
import { EditorHeader } from './EditorHeader';
import { namesOf, type Edit } from './edits';
import { ExamplesBar } from './ExamplesBar';
import { Logic } from './Logic';

export function RuleEditor({ rule }: { rule: Rule }) {
  const draft = useDrafts((drafts) => drafts[rule.id]);
  useLayoutEffect(() => openDraft(rule), [rule]);
  useEffect(() => () => saveQuietly(rule.id), [rule.id]);
  return draft && <Workbench stored={rule} draft={draft} />;
}

const none: RuleProblem[] = [];

function Workbench({ stored, draft }: { stored: Rule; draft: Draft }) {
  const { rule, sheet } = draft;
  const edit = useCallback((change: Edit) => editDraft(stored.id, change), [stored.id]);
  const trial = useTrial(rule, sheet);
  const shape = useMemo<Shape>(
    () => ({
      inputs: rule.inputs,
      joinedInputs: rule.joinedInputs,
      outputs: namesOf(rule.outputs),
      conditions: namesOf(rule.conditions),
    }),
    [rule],
  );
  const setSheet = (changed: Sheet) => edit((work) => ({ ...work, sheet: changed }));
  const parameters = rule.parameters.map(({ name, default: fallback }) => (
    <TextInput
      key={name}
      label={name}
      placeholder={fallback ?? 'missing'}
      value={textIn(sheet.parameterValues, name)}
      error={trial.test?.misfits.find((misfit) => misfit.name === name)?.message}
      onChange={({ currentTarget: { value } }) =>
        setSheet({ ...sheet, parameterValues: { ...sheet.parameterValues, [name]: value } })
      }
    />
  ));
  return (
    <>
      <EditorHeader stored={stored} draft={draft} />
      <div className={classes.sides}>
        <div className={classes.logic}>
          <Logic
            ruleId={stored.id}
            rule={rule}
            problems={trial.test?.problems.length ? trial.test.problems : none}
            edit={edit}
          />
        </div>
        <div className={classes.trial}>
          <div>
            <SamplePane shape={shape} sheet={sheet} trial={trial} expects parameters={parameters} onChange={setSheet} />
          </div>
          <ExamplesBar rule={rule} sheet={sheet} trial={trial} edit={edit} />
        </div>
      </div>
    </>
  );
}
