import { Input } from '@mantine/core';
import type { Variable } from '@shared/columns/profile';
import { useMemo } from 'react';
import { ExpressionEditor } from '../expression/ExpressionEditor';
import { useAnswer } from '../state/answers';
import { typeTraits } from '../columns/column-types';
import classes from './dialog.module.css';

interface Props {
  label: string;
  datasetId: string;
  variables: Variable[];
  placeholder?: string;
  /** A parameter does not say whether it is a condition or a number, so either will do until the check is saved. */
  orNumber?: boolean;
  value: string;
  onChange: (value: string) => void;
}

export function ExpressionField({ datasetId, variables, orNumber, ...editor }: Props) {
  const names = useMemo(
    () => variables.map(({ name, type }) => ({ name, detail: typeTraits[type].label })),
    [variables],
  );
  const asked = editor.value.trim() ? { datasetId, expression: editor.value } : null;
  const asCondition = useAnswer('rules.checkExpression', asked);
  const asNumber = useAnswer('rules.checkExpression', asked && orNumber ? { ...asked, gives: 'number' } : null);
  const wrong = !asCondition.stale && !asNumber.stale && (!orNumber || asNumber.value);
  return (
    <div className={classes.wide}>
      <Input.Label size="xs" fw={500} aria-hidden>
        {editor.label}
      </Input.Label>
      <ExpressionEditor {...editor} names={names} problem={(wrong && asCondition.value) || undefined} />
    </div>
  );
}
