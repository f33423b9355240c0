import { Checkbox } from '@mantine/core';
import { fixablePlaces, isGuess, rowsOf, type Finding, type Suspect } from '@shared/problems/problems';
import { quoted } from '@shared/wording';
import { ArrowRight } from 'lucide-react';
import { useMemo, type CSSProperties } from 'react';
import { CountLink } from '../components/RowsLink';
import { VirtualList } from '../components/VirtualList';
import { MarkedText } from './MarkedText';
import classes from './problems.module.css';

interface Props {
  finding: Finding;
  unticked: ReadonlySet<number>;
  disabled: boolean;
  onChange: (unticked: ReadonlySet<number>) => void;
}

/** Shares out the width by how long the first texts and reasons are. Long texts have their suggestions under them. */
function layoutOf({ suspects, countFixable }: Finding) {
  const first = suspects.slice(0, 20);
  const longest = (lengthOf: (suspect: Suspect) => number) => Math.min(60, Math.max(12, ...first.map(lengthOf)));
  const texts = longest(({ text, suggestion }) => Math.max(text.length, suggestion?.length ?? 0));
  const reasons = longest(({ reason }) => reason.length);
  return {
    style: { '--text-width': `${texts}fr`, '--reason-width': `${0.7 * reasons}fr` } as CSSProperties,
    'data-layout': countFixable === 0 ? 'plain' : texts > 22 ? 'stacked' : 'beside',
  };
}

export function SuspectList({ finding, unticked, disabled, onChange }: Props) {
  const items = useMemo(
    () => finding.suspects.map((suspect, place) => ({ key: String(place), label: quoted(suspect.text), suspect })),
    [finding.suspects],
  );
  const fixable = fixablePlaces(finding);
  const countUnticked = unticked.size;

  return (
    <div className={classes.suspects} {...layoutOf(finding)}>
      <div className={classes.headings}>
        {fixable.length > 0 && (
          <Checkbox
            aria-label="Fix all"
            disabled={disabled}
            checked={countUnticked === 0}
            indeterminate={countUnticked > 0 && countUnticked < fixable.length}
            onChange={() => onChange(new Set(countUnticked === 0 ? fixable : []))}
          />
        )}
        <span>In the cell</span>
        {fixable.length > 0 && <span className={classes.suggested}>Suggestion</span>}
        <span>Why</span>
        <span className="figure">Rows</span>
      </div>
      <VirtualList label="Suspects" items={items} height={37}>
        {({ label, suspect }, place) => {
          const { text, suggestion, reason, count } = suspect;
          const left = unticked.has(place);
          return (
            <div className={classes.suspect} data-left={(left && !isGuess(finding)) || undefined}>
              {suggestion !== null ? (
                <Checkbox
                  aria-label={`Fix ${label}`}
                  disabled={disabled}
                  checked={!left}
                  onChange={() => onChange(unticked.symmetricDifference(new Set([place])))}
                />
              ) : (
                fixable.length > 0 && <span />
              )}
              <MarkedText text={text} other={suggestion} tone="wrong" />
              {suggestion !== null ? (
                <span className={classes.suggestion}>
                  <ArrowRight size={13} aria-label="becomes" />
                  <MarkedText text={suggestion} other={text} tone="right" />
                </span>
              ) : (
                fixable.length > 0 && <span className={`${classes.suggested} muted`}>No suggestion</span>
              )}
              <span className="small wrap">{reason}</span>
              <span className="figure link">
                <CountLink count={count} filter={rowsOf(finding, [suspect])} />
              </span>
            </div>
          );
        }}
      </VirtualList>
    </div>
  );
}
