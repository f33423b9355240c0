import { Button, Group, Loader } from '@mantine/core';
import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answered } from '../state/answers';
import classes from './components.module.css';

interface Props {
  title: string;
  message?: string;
  /** Buttons that offer a way on. */
  children?: ReactNode;
}

function Wording({ title, message, children }: Props) {
  return (
    <>
      <h2>{title}</h2>
      {message && <p>{message}</p>}
      {children && (
        <Group gap={8} mt={8} justify="center">
          {children}
        </Group>
      )}
    </>
  );
}

export function EmptyNotice({ icon: Icon, ...wording }: Props & { icon: LucideIcon }) {
  return (
    <div className={classes.notice}>
      <Icon size={28} color="var(--faint)" />
      <Wording {...wording} />
    </div>
  );
}

export function FailureNotice({ onRetry, children, ...wording }: Props & { onRetry?: () => void }) {
  return (
    <div className={classes.notice} role="alert">
      <CircleAlert size={28} color="var(--mismatched)" />
      <Wording {...wording}>{onRetry ? <Button onClick={onRetry}>Try again</Button> : children}</Wording>
    </div>
  );
}

export function LoadingNotice({ label }: { label: string }) {
  return (
    <div className={classes.loading} role="status" aria-label={label}>
      <Loader size="sm" color="gray" />
    </div>
  );
}

/** Stands in for an answer that is on its way, or that failed. `of` is such as "checks". */
export function AnswerNotice({ of, answer }: { of: string; answer: Pick<Answered<unknown>, 'failure' | 'retry'> }) {
  const { failure, retry } = answer;
  if (!failure) return <LoadingNotice label={`Loading the ${of}`} />;
  return <FailureNotice title={`The ${of} could not be loaded`} message={failure.message} onRetry={retry} />;
}
