import type { DatasetDetail } from '@shared/datasets/dataset';
import { encodings } from '@shared/import/import';
import { Abridged } from '../components/Abridged';
import { Callout } from '../components/Banner';
import { useDataset } from '../datasets/context';
import { startImports } from './attempts';
import classes from './import.module.css';

const readAgainIn = ({ id, version }: DatasetDetail, encoding: string) =>
  startImports([
    { kind: 'reread', datasetId: id, fileName: version.fileName, settings: { ...version.settings, encoding } },
  ]);

/** Shown for a file that may have been read in the wrong encoding. */
export function EncodingQuestion() {
  const dataset = useDataset();
  const choices = dataset.profile.import.notes.find((note) => note.choices)?.choices;
  const { madeFrom, fileName } = dataset.versions.find(({ id }) => id === dataset.version.deliveryId)!;
  // Reading again would lose changes made by an earlier release, and rows that a datastore put together are kept as Parquet.
  if (!choices || madeFrom || fileName.endsWith('.parquet')) return null;
  return (
    <Callout role="region" aria-label="Question about the encoding" style={{ gridColumn: '1 / -1' }}>
      <div>
        <p>
          <strong>Which of these is spelled right?</strong> The file’s encoding is in doubt. Choosing reads it again.
        </p>
        <Abridged items={choices} first={6}>
          {(shown) => (
            <div className={classes.choices}>
              {shown.map(({ encoding, sample }, index) => (
                <button key={encoding} type="button" onClick={() => readAgainIn(dataset, encoding)}>
                  <bdi className="truncate">{sample}</bdi>
                  <span className="muted truncate">
                    {[encodings[encoding], encoding, index === 0 && 'in use'].filter(Boolean).join(' · ')}
                  </span>
                </button>
              ))}
            </div>
          )}
        </Abridged>
      </div>
    </Callout>
  );
}
