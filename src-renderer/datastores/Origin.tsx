import type { Dataset } from '@shared/datasets/dataset';
import { counted, formatShare } from '@shared/wording';
import { createElement } from 'react';
import { Badge } from '../components/Labels';
import { LinkButton } from '../components/LinkButton';
import { placeOfDatastore, useDatastores } from './state';
import { go } from '../state/navigation';
import classes from './datastores.module.css';
import { datastoreIcons } from './icons';

export const Tags = ({ tags }: { tags: string[] }) => tags.map((tag) => <Badge key={tag}>{tag}</Badge>);

/** Under a dataset's name: its datastore, its tags, and how much of the source its figures are of. */
export function Origin({ dataset: { datastoreId, tags, version } }: { dataset: Dataset }) {
  const datastore = useDatastores().find(({ id }) => id === datastoreId);
  const { portion } = version;
  if (!datastore && !portion && tags.length === 0) return null;
  return (
    <div className={classes.origin} role="group" aria-label="Origin">
      {datastore && (
        <LinkButton onClick={() => go(placeOfDatastore(datastoreId))}>
          {createElement(datastoreIcons[datastore.connection.kind], { size: 13 })}
          {datastore.name}
        </LinkButton>
      )}
      <Tags tags={tags} />
      {portion && (
        <>
          <Badge tone="fair">Partial</Badge>
          <span className="muted">
            {portion.isRestricted
              ? 'Covers only'
              : `Covers ${formatShare(portion.share)} of the source’s ${counted(portion.countSourceRows, 'row')}:`}{' '}
            {portion.description}.
          </span>
        </>
      )}
    </div>
  );
}
