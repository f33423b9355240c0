import { notifications } from '@mantine/notifications';
import { toFailure } from '@shared/errors';
import type { Input, ProcedureName } from '@shared/procedures';
import { call } from '../transport';
import { LinkButton } from './LinkButton';
import { ignoreRepeatedClick } from './repeated-click';

const common = { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } };

export const notify = (message: string): void => void notifications.show({ ...common, message, role: 'status' });

export function notifyFailure(error: unknown, title?: string): void {
  const { code, message } = toFailure(error);
  // The id shows a failure once, however many calls it stopped.
  if (code !== 'cancelled')
    notifications.show({ ...common, id: `${title} ${message}`, title, message, color: 'red', autoClose: 10_000 });
}

interface Offer {
  /** It is not shown again while one with this id is on screen. */
  id?: string;
  title?: string;
  message: string;
  color?: string;
  action: string;
  onAction: () => void;
}

/** A message with a button, which stays long enough to be used. */
export function notifyWithAction({ message, action, onAction, ...look }: Offer): void {
  let acted = false;
  const act = () => {
    // It stays on screen while it fades.
    if (acted) return;
    acted = true;
    notifications.hide(id);
    onAction();
  };
  const id = notifications.show({
    ...common,
    ...look,
    role: 'status',
    autoClose: 12_000,
    message: (
      <>
        {message}{' '}
        <LinkButton onClickCapture={ignoreRepeatedClick} onClick={act}>
          {action}
        </LinkButton>
      </>
    ),
  });
}

/** Calls a procedure whose effect an event will show. A failure becomes a notification. */
export const perform = <Name extends ProcedureName>(name: Name, input: Input<Name>): void =>
  void call(name, input).catch(notifyFailure);
