import { Button } from '@mantine/core';
import type { Check, CheckSpec } from '@shared/checks/check';
import { formatShare, shorten } from '@shared/wording';
import { Download } from 'lucide-react';
import { Abridged } from '../components/Abridged';
import { Callout } from '../components/Banner';
import { Fact, Facts } from '../components/Facts';
import { CountLink } from '../components/RowsLink';
import { useDataset } from '../datasets/context';
import { saveFailures } from '../export/saving';
import { useExportDraft } from '../export/draft';
import { useRuleCatalog } from '../rules/catalog';
import { rowStatusLabels, rowStatusOf } from './wording';
import classes from './checks.module.css';
import { CleansedExamples } from './CleansedExamples';
import type { Line } from './lines';
import { cleanses, type Found } from './results';

export function CheckDetail({ line: { spec, found, check } }: { line: Line }) {
  return (
    <div className={classes.detail}>
      <div>{found ? <Findings found={found} /> : <p className="muted">It has not been run on this version.</p>}</div>
      <SpecFacts spec={spec} inferred={check?.inferred} />
    </div>
  );
}

const statusOrder = Object.keys(rowStatusLabels);

function Findings({ found }: { found: Found }) {
  const { analysis, index, result } = found;
  const dataset = useDataset();
  const { options } = useExportDraft(dataset.id);
  const outcomes = result.outcomes
    .map((outcome, at) => ({ ...outcome, at, status: rowStatusOf(outcome) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => statusOrder.indexOf(a.status) - statusOrder.indexOf(b.status) || b.count - a.count);
  return (
    <>
      {result.status === 'error' ? (
        <Callout tone="fair">
          <p>
            <strong>The check could not be computed, which is not a verdict on the data.</strong> {result.message}
          </p>
        </Callout>
      ) : (
        <p>{result.message}</p>
      )}
      {outcomes.length > 0 && (
        <Abridged items={outcomes} first={10}>
          {(shown) => (
            <table className={`table ${classes.outcomes}`} aria-label="Outcomes">
              <tbody>
                {shown.map(({ at, status, tag, reason, count }) => (
                  <tr key={at}>
                    <td data-status={status}>{rowStatusLabels[status]}</td>
                    <td>
                      {reason} <span className="code muted">{tag}</span>
                    </td>
                    <td className="figure">
                      <CountLink
                        count={count}
                        analysis={analysis}
                        filter={{ kind: 'outcome', check: index, outcomes: [at] }}
                      />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Abridged>
      )}
      {cleanses(found) && <CleansedExamples found={found} />}
      {outcomes.some(({ status }) => status === 'failed') && (
        <Button
          size="compact-xs"
          mt={8}
          display="block"
          leftSection={<Download />}
          onClick={() => saveFailures(dataset, analysis, options, index)}
        >
          Export the rows that fail this check…
        </Button>
      )}
    </>
  );
}

function formatParameter(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value))
    return value.map((item) => (Array.isArray(item) ? item.join(' → ') : String(item))).join(', ');
  if (value === null || typeof value !== 'object') return String(value);
  return Object.entries(value)
    .map((pair) => pair.join(' → '))
    .join(', ');
}

function SpecFacts({ spec, inferred }: { spec: CheckSpec; inferred: Check['inferred'] }) {
  const rule = useRuleCatalog()?.find(({ name }) => name === spec.rule);
  const { join } = spec;
  return (
    <Facts>
      <Fact label="Rule">
        {rule?.title ?? spec.rule} {rule?.enabled === false && <span className="muted">(switched off)</span>}
      </Fact>
      {spec.columns.length > 0 && <Fact label="Columns">{shorten(spec.columns.join(', '), 300)}</Fact>}
      {Object.entries(spec.params).map(([name, value]) => (
        <Fact key={name} label={shorten(rule?.parameters.find((other) => other.name === name)?.label ?? name, 26)}>
          {shorten(formatParameter(value), 300)}
        </Fact>
      ))}
      {join && (
        <Fact label="Joined to">
          {join.dataset}, where {join.joinedKey} is {join.parentKey}
        </Fact>
      )}
      {spec.filter && (
        <Fact label="Only rows where">
          <span className="code">{spec.filter}</span>
        </Fact>
      )}
      <Fact label="Severity">{spec.severity === 'error' ? 'Error' : 'Warning'}</Fact>
      {spec.coverage < 1 && <Fact label="Must pass">{formatShare(spec.coverage)} of rows</Fact>}
      {inferred && (
        <Fact label="Inferred">
          At level {inferred.level}
          {inferred.edited && ', and edited since'}. {inferred.reason}
        </Fact>
      )}
    </Facts>
  );
}
