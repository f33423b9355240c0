import { Modal, type ModalProps } from '@mantine/core';
import { useEffect, useState } from 'react';

/** Open while it is mounted. Mantine gives the focus back only from a modal that stays mounted. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
  return <Modal opened {...props} />;
}
