import type { Rule, RuleProblem } from '@shared/rule';
import { useCallback, useEffect, useLayoutEffect, useMemo } from 'react';
import { SamplePane } from '../sample/SamplePane';
import type { Shape } from '../sample/sheet';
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
      parameters: rule.parameters.map((parameter) => ({ ...parameter, label: parameter.name })),
      outputs: namesOf(rule.outputs),
      conditions: namesOf(rule.conditions),
    }),
    [rule],
  );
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
            <SamplePane
              shape={shape}
              sheet={sheet}
              trial={trial}
              expects
              onChange={(changed) => edit((work) => ({ ...work, sheet: changed }))}
            />
          </div>
          <ExamplesBar rule={rule} sheet={sheet} trial={trial} edit={edit} />
        </div>
      </div>
    </>
  );
}
