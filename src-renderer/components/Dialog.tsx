import { Modal, type ModalProps } from '@mantine/core';
import { useEffect, useRef, useState, type MouseEvent } from 'react';
import { ignoreRepeatedClick } from './repeated-click';

/** Open while it is mounted. Mantine gives the focus back only from a modal that stays mounted. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
  // The second half of a double click on the opener would close the dialog, or answer it.
  const wasClicked = useRef(false);
  function guard(event: MouseEvent) {
    wasClicked.current ||= event.detail <= 1;
    if (!wasClicked.current) ignoreRepeatedClick(event);
  }
  return <Modal opened onClickCapture={guard} {...props} />;
}
