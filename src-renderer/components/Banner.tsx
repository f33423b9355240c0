import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import classes from './components.module.css';
import type { Tone } from './Labels';

/** A strip across a screen. Its first child is the message, and the rest are what can be done about it. */
export function Banner(props: { tone?: Tone; icon?: LucideIcon } & ComponentProps<'div'>) {
  const { tone = 'accent', icon: Icon, children, ...rest } = props;
  return (
    <div className={classes.banner} data-tone={tone} {...rest}>
      {Icon && <Icon size={16} color="var(--tone)" />}
      {children}
    </div>
  );
}

/** The same, as a box among other content. */
export const Callout = (props: ComponentProps<typeof Banner>) => <Banner className={classes.callout} {...props} />;

/** Why something could not be done, where the rest of the screen still stands. Nothing is shown without a message. */
export const FailureCallout = ({ message }: { message?: string | null }) =>
  message && (
    <Callout tone="poor" role="alert">
      <p>{message}</p>
    </Callout>
  );
