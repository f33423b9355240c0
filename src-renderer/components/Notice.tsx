import { Button, Group, Loader } from '@mantine/core';
import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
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
        <Group gap={8} mt={8}>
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
      <Wording {...wording}>
        {onRetry ? (
          <Button variant="default" onClick={onRetry}>
            Try again
          </Button>
        ) : (
          children
        )}
      </Wording>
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
