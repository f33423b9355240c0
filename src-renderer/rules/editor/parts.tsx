import { ActionIcon, Button } from '@mantine/core';
import type { RuleDefinition, RuleProblem } from '@shared/rules/rule';
import { ArrowDown, ArrowUp, Plus, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { typeLabel } from '../wording';
import classes from './editor.module.css';
import { declaredIn, type Edit } from './edits';

export interface PartProps {
  rule: RuleDefinition;
  problems: RuleProblem[];
  edit: (change: Edit) => void;
}

export const vocabularyOf = (rule: RuleDefinition) => ({
  names: declaredIn(rule).map(({ name, dataType }) => ({ name, detail: typeLabel(dataType) })),
  aggregates: rule.kind !== 'ROW',
});

export function AddButton({ label, onClick, children }: { label?: string; onClick: () => void; children: string }) {
  return (
    <Button variant="subtle" size="compact-xs" aria-label={label} leftSection={<Plus />} onClick={onClick}>
      {children}
    </Button>
  );
}

export function RemoveButton({ of, disabled, onClick }: { of: string; disabled?: boolean; onClick: () => void }) {
  return (
    <ActionIcon className={classes.icon} aria-label={`Remove ${of}`} disabled={disabled} onClick={onClick}>
      <X />
    </ActionIcon>
  );
}

interface SectionProps {
  title: string;
  hint: string;
  /** Completes "Add …". */
  noun: string;
  onAdd: () => void;
  children: ReactNode;
}

export function Section({ title, hint, noun, onAdd, children }: SectionProps) {
  return (
    <section className={classes.section} aria-label={title}>
      <header className="line">
        <h2>{title}</h2>
        <p className="small">{hint}</p>
        <AddButton label={`Add ${noun}`} onClick={onAdd}>
          Add
        </AddButton>
      </header>
      {children}
    </section>
  );
}

interface OrderProps {
  of: string;
  index: number;
  count: number;
  /** Takes a change that suits any list, so that parallel lists can follow it. */
  onChange: (change: <Item>(list: Item[]) => Item[]) => void;
}

/** Moves an item of a list up or down, or removes it. */
export function OrderButtons({ of, index, count, onChange }: OrderProps) {
  const mover = (to: number, way: string, Icon: LucideIcon) => (
    <ActionIcon
      className={classes.icon}
      aria-label={`Move ${of} ${way}`}
      disabled={to < 0 || to === count}
      onClick={() => onChange((list) => list.with(index, list[to]!).with(to, list[index]!))}
    >
      <Icon />
    </ActionIcon>
  );
  return (
    <div className={classes.icons}>
      {mover(index - 1, 'up', ArrowUp)}
      {mover(index + 1, 'down', ArrowDown)}
      <RemoveButton of={of} onClick={() => onChange((list) => list.toSpliced(index, 1))} />
    </div>
  );
}
