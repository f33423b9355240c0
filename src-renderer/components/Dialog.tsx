import { Modal, type ModalProps } from '@mantine/core';
import { useEffect, useState } from 'react';

/** The control that has the focus. An item of a menu goes when it is chosen, so the menu's button stands for it. */
function focusedControl(): Element | null {
  const menu = document.activeElement?.closest('[role=menu]');
  return menu ? document.getElementById(menu.getAttribute('aria-labelledby')!) : document.activeElement;
}

/** Open while it is mounted. Mantine gives the focus back only from a modal that stays mounted. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  const [opener] = useState(focusedControl);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
  return <Modal opened {...props} />;
}
