import { Button, CopyButton } from '@mantine/core';
import classes from './settings.module.css';

export function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <div className={classes.copyable} role="group" aria-label={label}>
      <code className="code inset wrap">{text}</code>
      <CopyButton value={text}>
        {({ copied, copy }) => <Button onClick={copy}>{copied ? 'Copied' : 'Copy'}</Button>}
      </CopyButton>
    </div>
  );
}
