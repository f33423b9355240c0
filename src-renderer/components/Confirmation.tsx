import type { ReactNode } from 'react';
import { create } from 'zustand';
import { FormDialog } from './FormDialog';

interface Question {
  title: string;
  /** The label of the button. Without one, "Delete". */
  action?: string;
  /** What will be lost. */
  message: ReactNode;
  /** If it fails, the dialog stays open and shows why. */
  onConfirm: () => unknown;
}

const useQuestion = create<Question | null>(() => null);

/** Asks before something that cannot be undone. */
export const askToConfirm = (question: Question): void => useQuestion.setState(question, true);

export function Confirmation() {
  const question = useQuestion();
  if (!question) return null;
  const { title, action = 'Delete', message, onConfirm } = question;
  const close = () => useQuestion.setState(null, true);
  return (
    <FormDialog title={title} action={action} destructive onSubmit={async () => await onConfirm()} onClose={close}>
      <div>{message}</div>
    </FormDialog>
  );
}
