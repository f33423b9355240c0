import { Button, Popover } from '@mantine/core';
import { ChevronDown, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './relations.module.css';

interface Props {
  icon: LucideIcon;
  name: string;
  summary: string;
  width: number;
  /** A `ChoiceForm`. Submitting it closes the popover. */
  children: ReactNode;
}

/** A button that says what is chosen, and opens the form that changes it. */
export function ChoicePopover({ icon: Icon, name, summary, width, children }: Props) {
  const [opened, setOpened] = useState(false);
  return (
    <Popover opened={opened} onChange={setOpened} position="bottom-start" width={width} trapFocus returnFocus>
      <Popover.Target>
        <Button
          aria-label={`${name}: ${summary}`}
          leftSection={<Icon />}
          rightSection={<ChevronDown />}
          onClick={() => setOpened(!opened)}
        >
          {summary}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={12} onSubmit={() => setOpened(false)}>
        {children}
      </Popover.Dropdown>
    </Popover>
  );
}

export function ChoiceForm(props: { note: string; disabled: boolean; onApply: () => void; children: ReactNode }) {
  const { note, disabled, onApply, children } = props;
  return (
    <form
      className={classes.form}
      onSubmit={(event) => {
        event.preventDefault();
        onApply();
      }}
    >
      {children}
      <footer>
        <span className="muted">{note}</span>
        <Button variant="filled" type="submit" disabled={disabled}>
          Apply
        </Button>
      </footer>
    </form>
  );
}
