import { formatShare } from '@shared/wording';
import type { ReactNode } from 'react';
import { Badge, Dash } from '../components/Labels';
import { ListHeadings, ListRow } from '../components/ListRow';
import { CountLink, RowsLink } from '../components/RowsLink';
import { Term } from '../components/Term';
import { VirtualList } from '../components/VirtualList';
import { useDataset } from '../datasets/context';
import { changeView, useView } from '../state/views';
import { CheckDetail } from './CheckDetail';
import { CheckMenu } from './CheckMenu';
import { CheckStatus } from './CheckStatus';
import classes from './checks.module.css';
import type { Line } from './lines';
import { rowsWith, type Found } from './results';

export function CheckList({ lines, empty }: { lines: Line[]; empty: ReactNode }) {
  const { id } = useDataset();
  const { openChecks } = useView(id);
  const toggle = (key: string) =>
    changeView(id, {
      openChecks: openChecks.includes(key) ? openChecks.filter((other) => other !== key) : [...openChecks, key],
    });
  return (
    <>
      <ListHeadings>
        <span>Check</span>
        <span>Result</span>
        <span className="figure">
          <Term of="passRate">Pass rate</Term>
        </span>
        <span className="figure">Checked</span>
        <span className="figure">Failed</span>
        <span className="figure">
          <Term of="cleansed">Cleansed</Term>
        </span>
      </ListHeadings>
      <VirtualList label="Checks" items={lines} height={39} empty={empty}>
        {(line) => {
          const open = openChecks.includes(line.key);
          return (
            <ListRow
              open={open}
              onClick={() => toggle(line.key)}
              name={<Title line={line} />}
              detail={open && <CheckDetail line={line} />}
            >
              <CheckStatus result={line.found?.result} outdated={Boolean(line.outdated)} />
              {line.found && <Counts found={line.found} />}
              <div className={classes.menu} onClick={(event) => event.stopPropagation()}>
                {line.check && <CheckMenu check={line.check} />}
              </div>
            </ListRow>
          );
        }}
      </VirtualList>
    </>
  );
}

const Title = ({ line }: { line: Line }) => (
  <>
    <span className="truncate" title={line.label}>
      {line.label}
    </span>
    {line.spec.severity === 'warning' && <Badge tone="quiet">Warning</Badge>}
    {line.check?.inferred && <Badge tone="quiet">Inferred</Badge>}
    {line.everyImport && <Badge tone="quiet">Every import</Badge>}
    {line.outdated && <Badge tone="fair">{line.outdated}</Badge>}
  </>
);

function Counts({ found }: { found: Found }) {
  const { analysis, index, result } = found;
  const { passRate, countRows, countFailed, countCleansed, outputs } = result;
  const evidence = useDataset().version.id === analysis.versionId && result.evidence;
  const checked = result.filter ? rowsWith(found, (status) => status !== 'filtered') : undefined;
  return (
    <>
      <span className={classes.rate}>
        {passRate !== null && (
          <span className={classes.meter} data-status={result.status} data-full={passRate === 1 || undefined}>
            <span style={{ width: `${passRate * 100}%` }} />
          </span>
        )}
        <span className="figure">{passRate === null ? <Dash /> : formatShare(passRate)}</span>
      </span>
      <span className="figure muted">
        {countRows === null ? <Dash /> : <CountLink count={countRows} filter={checked} analysis={analysis} />}
      </span>
      <span className="figure">
        {countFailed !== null && result.outcomes.length > 0 ? (
          <CountLink
            count={countFailed}
            tone="mismatched"
            filter={{ kind: 'failing', check: index }}
            analysis={analysis}
          />
        ) : evidence ? (
          <RowsLink tone="mismatched" filter={evidence} analysis={analysis}>
            Rows
          </RowsLink>
        ) : (
          <Dash />
        )}
      </span>
      <span className="figure">
        {countCleansed === null || outputs.length === 0 ? (
          <Dash />
        ) : (
          <CountLink
            count={countCleansed}
            filter={rowsWith(found, (status) => status === 'cleansed')}
            analysis={analysis}
          />
        )}
      </span>
    </>
  );
}
