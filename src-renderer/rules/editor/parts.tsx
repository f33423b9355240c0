import { ActionIcon, Button } from '@mantine/core';
import type { RuleDefinition, RuleProblem } from '@shared/rules/rule';
import { Plus, X } from 'lucide-react';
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
    <Button variant="subtle" size="compact-xs" aria-label={label} leftSection={<Plus size={13} />} onClick={onClick}>
      {children}
    </Button>
  );
}

export function RemoveButton({ of, disabled, onClick }: { of: string; disabled?: boolean; onClick: () => void }) {
  return (
    <ActionIcon className={classes.icon} aria-label={`Remove ${of}`} disabled={disabled} onClick={onClick}>
      <X size={14} />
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
      <header>
        <h2>{title}</h2>
        <p>{hint}</p>
        <AddButton label={`Add ${noun}`} onClick={onAdd}>
          Add
        </AddButton>
      </header>
      {children}
    </section>
  );
}
