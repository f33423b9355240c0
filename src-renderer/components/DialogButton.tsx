import { Button, type ButtonProps } from '@mantine/core';
import { useState, type ReactNode } from 'react';

/** A button, and the dialog that it opens. */
export function DialogButton({ dialog, ...button }: ButtonProps & { dialog: (close: () => void) => ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}
