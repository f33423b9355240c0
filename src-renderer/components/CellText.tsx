import { shorten } from '@shared/wording';
import classes from './components.module.css';

/** A cell on one line, with line breaks and the spaces at either end made visible. */
export function CellText({ text }: { text: string }) {
  const line = shorten(text, 400).replace(/\r\n|[\r\n]/g, '↵');
  const fromBody = line.trimStart();
  const body = fromBody.trimEnd();
  const before = line.slice(0, line.length - fromBody.length);
  const after = fromBody.slice(body.length);
  return (
    <span className={classes.cellText}>
      {before && <span className={classes.space}>{before}</span>}
      {body}
      {after && <span className={classes.space}>{after}</span>}
    </span>
  );
}
