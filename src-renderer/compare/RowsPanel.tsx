import { Button, MultiSelect, SegmentedControl } from '@mantine/core';
import {
  describeMatching,
  describeRowCounts,
  rowChangeKinds,
  type Comparison,
  type RowChangeKind,
} from '@shared/compare/comparison';
import { formatCount } from '@shared/wording';
import { useState } from 'react';
import { FieldRow } from '../components/FormDialog';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { AbridgedTable } from '../components/Table';
import { isRunning } from '../state/runs';
import classes from './compare.module.css';
import { Pending } from './Pending';
import { RowPages } from './RowPages';
import type { Compared, Sides } from './state';

const labels = { changed: 'Changed', added: 'Added', removed: 'Removed' };

interface Props {
  sides: Sides;
  comparison: Comparison;
  compared: Compared;
}

export function RowsPanel({ sides, comparison, compared }: Props) {
  const { rows } = comparison;
  const matching = JSON.stringify([rows.matchedBy, rows.key]);
  return (
    <Panel title="Row by row">
      <p>
        <strong>{describeRowCounts(rows)}</strong> <span className="muted">{describeMatching(comparison)}</span>
      </p>
      <KeyChooser key={matching} comparison={comparison} compared={compared} />
      {compared.run && <Pending run={compared.run} />}
      <Browser key={`rows ${matching}`} sides={sides} comparison={comparison} />
    </Panel>
  );
}

function KeyChooser({ comparison: { rows, columns }, compared: { run, compare } }: Omit<Props, 'sides'>) {
  const [key, setKey] = useState(rows.key);
  const same = rows.matchedBy !== 'position' && JSON.stringify(key) === JSON.stringify(rows.key);
  if (columns.shared.length === 0) return null;
  return (
    <FieldRow my={8}>
      <MultiSelect
        w={360}
        label="Key"
        placeholder={key.length > 0 ? undefined : 'None'}
        searchable
        limit={100}
        data={columns.shared}
        value={key}
        onChange={setKey}
      />
      <Button disabled={same || isRunning(run)} onClick={() => compare(key)}>
        {key.length > 0 ? 'Match by this key' : 'Compare whole rows'}
      </Button>
      {rows.chosen && (
        <Button variant="subtle" disabled={isRunning(run)} onClick={() => compare(null)}>
          Let Assay choose
        </Button>
      )}
    </FieldRow>
  );
}

function Browser({ sides, comparison: { rows } }: Omit<Props, 'compared'>) {
  const first = rowChangeKinds.find((kind) => rows[kind] > 0);
  const [{ kind, column }, show] = useState<{ kind?: RowChangeKind; column?: string }>({ kind: first });
  if (!kind && rows.cells.length === 0) return null;
  const rewritten = rows.cells.some((cells) => cells.rewritten > 0);
  return (
    <div className={classes.browser}>
      {rows.cells.length > 0 && (
        <div className={classes.cells}>
          <AbridgedTable
            label="Changed cells by column"
            headings={[
              'Column',
              { label: 'Changed', figure: true },
              rewritten && {
                label: <span title="The same value in other text, as 1.0 and 1.00 are">Rewritten</span>,
                figure: true,
              },
            ]}
            items={rows.cells}
            first={12}
          >
            {(cells) => (
              <tr key={cells.column} aria-current={cells.column === column}>
                <th scope="row" className="wrap">
                  {cells.column}
                </th>
                <td className="figure">
                  {cells.changed === 0 ? (
                    <span className="faint">0</span>
                  ) : (
                    <LinkButton
                      title={`Show the rows where ${cells.column} changed`}
                      onClick={() => show({ kind: 'changed', column: cells.column })}
                    >
                      {formatCount(cells.changed)}
                    </LinkButton>
                  )}
                </td>
                {rewritten && <td className="figure muted">{formatCount(cells.rewritten)}</td>}
              </tr>
            )}
          </AbridgedTable>
        </div>
      )}
      {kind && (
        <RowPages sides={sides} kind={kind} column={column} matching={rows}>
          <SegmentedControl
            aria-label="Rows to show"
            value={kind}
            data={rowChangeKinds.map((value) => ({
              value,
              label: `${labels[value]} ${formatCount(rows[value])}`,
              disabled: rows[value] === 0,
            }))}
            onChange={(value) => show({ kind: value })}
          />
          {column !== undefined && (
            <p className="truncate">
              Only where {column} changed. <LinkButton onClick={() => show({ kind })}>Show all</LinkButton>
            </p>
          )}
        </RowPages>
      )}
    </div>
  );
}
