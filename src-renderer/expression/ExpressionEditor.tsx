import type { ExpressionProblem } from '@shared/rules/rule';
import { CircleAlert } from 'lucide-react';
import { lazy, Suspense, useId } from 'react';
import type { Vocabulary } from './completion';
import classes from './expression.module.css';

const CodeField = lazy(() => import('./CodeField'));

export interface ExpressionProps extends Vocabulary {
  value: string;
  onChange: (value: string) => void;
  /** The field's accessible name. It is not drawn. */
  label: string;
  problem?: ExpressionProblem | null;
  placeholder?: string;
}

/** Keeps CodeMirror out of the launch, and holds the field's space while it loads. */
export function ExpressionEditor(props: ExpressionProps) {
  const problemId = useId();
  return (
    <div className={classes.editor}>
      <div className={classes.field} data-invalid={props.problem ? '' : undefined}>
        <Suspense fallback={<div className={classes.waiting}>{props.value}</div>}>
          <CodeField {...props} problemId={problemId} />
        </Suspense>
      </div>
      {props.problem && (
        <p id={problemId} role="alert" className={classes.problem}>
          <CircleAlert size={13} />
          {props.problem.message}
        </p>
      )}
    </div>
  );
}
