import { counted } from '@shared/wording';
import { Abridged } from '../components/Abridged';
import { FormDialog } from '../components/FormDialog';
import { RowsLink } from '../components/RowsLink';
import { useDataset } from '../datasets/context';
import { followChange } from '../state/versions';
import { call } from '../transport';
import classes from './checks.module.css';
import { CleansedExamples } from './CleansedExamples';
import { rowsWith, type Found } from './results';

export function CleanseDialog({ cleansers, onClose }: { cleansers: Found[]; onClose: () => void }) {
  const { id, profile } = useDataset();
  const columnsOf = ({ result }: Found) =>
    result.outputs.flatMap(({ replaces }) => profile.variables[replaces ?? -1]?.name ?? []);
  const columns = cleansers.flatMap(columnsOf);
  const mostFirst = cleansers.toSorted((a, b) => (b.result.countCleansed ?? 0) - (a.result.countCleansed ?? 0));
  const apply = async () =>
    followChange(await call('cleansing.apply', { datasetId: id }), ({ countChangedCells: cells }) =>
      cells ? `Cleansed ${counted(cells, 'cell')}.` : null,
    );
  return (
    <FormDialog
      size={600}
      title="Apply cleansed values"
      action="Make a new version"
      disabled={cleansers.every(({ result }) => !result.countCleansed)}
      onSubmit={apply}
      onClose={onClose}
    >
      <p className="muted">
        Cleansed values replace the originals in a new version. Values that cannot be mended stay as they are. The
        current version is kept, so this can be undone.
      </p>
      <Abridged items={mostFirst} first={8}>
        {(shown) => (
          <ul className={classes.changes}>
            {shown.map((found) => {
              const count = found.result.countCleansed ?? 0;
              return (
                <li key={found.index}>
                  <p>
                    <strong>{columnsOf(found).join(', ')}</strong>:{' '}
                    {count === 0 ? (
                      'nothing to cleanse'
                    ) : (
                      <RowsLink
                        className="link"
                        analysis={found.analysis}
                        filter={rowsWith(found, (fate) => fate === 'cleansed')}
                      >
                        {counted(count, 'row')}
                      </RowsLink>
                    )}{' '}
                    <span className="muted">· {found.result.title}</span>
                  </p>
                  <CleansedExamples found={found} />
                </li>
              );
            })}
          </ul>
        )}
      </Abridged>
      {new Set(columns).size < columns.length && (
        <p className="muted">
          Where several checks cleanse a column, each works on what the one before it left, so its count may differ.
        </p>
      )}
    </FormDialog>
  );
}
