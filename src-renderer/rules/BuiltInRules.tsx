import { Button, Switch } from '@mantine/core';
import type { RuleSummary } from '@shared/rules/rule';
import { Fragment, useState } from 'react';
import { perform } from '../components/notify';
import { Panel } from '../components/Panel';
import { matches, SearchBox } from '../components/SearchBox';
import { useRuleCatalog } from './catalog';
import classes from './rules.module.css';
import { canTry, TryDialog } from './TryDialog';
import { groupLabels } from './wording';

export function BuiltInRules() {
  const catalog = useRuleCatalog();
  const [search, setSearch] = useState('');
  const [trying, setTrying] = useState<RuleSummary | null>(null);
  const groups = Object.entries(groupLabels).flatMap(([group, label]) => {
    const found = (rule: RuleSummary) => matches(search, rule.title, rule.name, rule.description, label);
    const rules = catalog?.filter((rule) => rule.group === group && found(rule)) ?? [];
    return group !== 'custom' && rules.length > 0 ? { label, rules } : [];
  });
  const turn = ({ name }: RuleSummary, enabled: boolean) => perform('rules.enable', { name, enabled });

  return (
    <Panel title="Built-in rules" action={<SearchBox label="Search the rules" text={search} onChange={setSearch} />}>
      <p className="muted">A rule that is switched off is not suggested, and the checks that use it are skipped.</p>
      {groups.map(({ label, rules }) => (
        <Fragment key={label}>
          <h3 className={classes.group}>
            {label} <span>{rules.length}</span>
          </h3>
          <ul className={`divided ${classes.rules}`} aria-label={label}>
            {rules.map((rule) => (
              <li key={rule.name} aria-label={rule.title} data-off={!rule.enabled || undefined}>
                <Switch
                  aria-label={`Use ${rule.title}`}
                  checked={rule.enabled}
                  onChange={(event) => turn(rule, event.currentTarget.checked)}
                />
                <p className={classes.title}>
                  {rule.title}
                  <span className="code muted">{rule.name}</span>
                </p>
                <p className="muted">{rule.description}</p>
                {canTry(rule) && (
                  <Button size="compact-xs" aria-label={`Try ${rule.title}`} onClick={() => setTrying(rule)}>
                    Try
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </Fragment>
      ))}
      {catalog && groups.length === 0 && <p className={classes.none}>No built-in rule matches “{search}”.</p>}
      {trying && <TryDialog rule={trying} onClose={() => setTrying(null)} />}
    </Panel>
  );
}
