import type { Dataset } from '@shared/datasets/dataset';
import { counted, formatShare } from '@shared/wording';
import { createElement } from 'react';
import { placeOfDatastore, useDatastores } from '../state/datastores';
import { go } from '../state/navigation';
import classes from './datastores.module.css';
import { datastoreIcons } from './icons';

export const Tags = ({ tags }: { tags: string[] }) =>
  tags.map((tag) => (
    <span key={tag} className="badge">
      {tag}
    </span>
  ));

/** Under a dataset's name: its datastore, its tags, and how much of the source its figures are of. */
export function Origin({ dataset: { datastoreId, tags, version } }: { dataset: Dataset }) {
  const datastore = useDatastores().find(({ id }) => id === datastoreId);
  const { portion } = version;
  if (!datastore && !portion && tags.length === 0) return null;
  return (
    <div className={classes.origin} role="group" aria-label="Origin">
      {datastore && (
        <button type="button" className="link" onClick={() => go(placeOfDatastore(datastoreId))}>
          {createElement(datastoreIcons[datastore.connection.kind], { size: 13 })}
          {datastore.name}
        </button>
      )}
      <Tags tags={tags} />
      {portion && (
        <>
          <span className="badge" data-tone="missing">
            Partial
          </span>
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
